#ifndef APIMETA_CORE_DISCOVERY_BUILT_IN_H_
#define APIMETA_CORE_DISCOVERY_BUILT_IN_H_

#include "core/discovery/surroundings.h"
#include "core/discovery/verdict.h"
#include "core/model/type.h"

namespace apimeta::discovery {

// What the document's mark and the built-in rules make of a field.
Verdict BuiltInVerdict(const Field& field, Surroundings& around);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_BUILT_IN_H_
