#ifndef APIMETA_CORE_OPENAPI_SCHEMA_BOUNDS_H_
#define APIMETA_CORE_OPENAPI_SCHEMA_BOUNDS_H_

#include "core/document/value.h"
#include "core/model/type.h"

namespace apimeta {

// The bounds that the schema itself states, such as `minimum`, in the syntax of any OpenAPI
// version.
TypeDetails ReadBounds(const Value& schema);

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_SCHEMA_BOUNDS_H_
