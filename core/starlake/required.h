#ifndef APIMETA_CORE_STARLAKE_REQUIRED_H_
#define APIMETA_CORE_STARLAKE_REQUIRED_H_

#include "core/model/type.h"
#include "core/starlake/common/attributes.h"

namespace apimeta::starlake {

// Starlake rejects a row in which a required value is absent, null or an empty string, even inside
// an absent struct. So this clears `required` on each attribute for which `record` allows that.
void KeepRequiredIfSure(const Object& record, Attributes& attributes);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_REQUIRED_H_
