#ifndef APIMETA_CORE_MODEL_OPAQUE_H_
#define APIMETA_CORE_MODEL_OPAQUE_H_

#include "core/model/type.h"

namespace apimeta {

// Whether the type has no fixed structure for a tool that does not merge alternatives: it is an
// `anyOf` or a `oneOf`, or an object that allows additional properties. It needs
// ReadOptions::type_details.
bool IsOpaque(const Type& type);

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_OPAQUE_H_
