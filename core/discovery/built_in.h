#ifndef APIMETA_CORE_DISCOVERY_BUILT_IN_H_
#define APIMETA_CORE_DISCOVERY_BUILT_IN_H_

#include <span>
#include <string_view>

#include "core/discovery/surroundings.h"
#include "core/discovery/verdict.h"
#include "core/model/type.h"

namespace apimeta::discovery {

// Classifies a field by its mark in the document, such as `x-pii`, or else by the built-in rules.
Verdict BuiltInVerdict(const Field& field, Surroundings& around);

// The classification of the record as a whole, if it is an address, a person's name, a bank account
// or a health record. Else empty. `verdicts` are those of its fields.
std::string_view BlockOf(std::span<const Verdict> verdicts, Surroundings& around);

// Classifies a field that no rule matched, in a record for which BlockOf() returned `block`.
Verdict PartVerdict(const Field& field, std::string_view block, Surroundings& around);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_BUILT_IN_H_
