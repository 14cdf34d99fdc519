#ifndef APIMETA_CORE_DISCOVERY_BUILT_IN_H_
#define APIMETA_CORE_DISCOVERY_BUILT_IN_H_

#include <span>
#include <string_view>

#include "core/discovery/surroundings.h"
#include "core/discovery/verdict.h"
#include "core/model/type.h"

namespace apimeta::discovery {

// What the document's mark and the built-in rules make of a field.
Verdict BuiltInVerdict(const Field& field, Surroundings& around);

// The classification of the record's parts if it is an address, a name or a bank account. Else
// empty.
std::string_view BlockOf(std::span<const Verdict> verdicts, Surroundings& around);

// What a field of such a record is that no rule knows.
Verdict PartVerdict(const Field& field, std::string_view block, Surroundings& around);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_BUILT_IN_H_
