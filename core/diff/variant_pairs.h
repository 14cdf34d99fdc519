#ifndef APIMETA_CORE_DIFF_VARIANT_PAIRS_H_
#define APIMETA_CORE_DIFF_VARIANT_PAIRS_H_

#include <string>
#include <string_view>
#include <vector>

#include "core/base/list.h"
#include "core/diff/pairing.h"
#include "core/model/variants.h"

namespace apimeta::diff {

// Which alternative of the new version is which of the old, whatever their order and their names.
Pairing PairVariants(Span<Variant> before, Span<Variant> after);

// The values of the discriminator that select it, sorted. None if it has no discriminator, or its
// field lists them itself.
std::vector<std::string_view> SelectorsOf(const Variant& variant);

// Equal for types whose first two levels of fields are alike, in any order.
std::string OutlineOf(const Type& type);

// What a report calls it: its component, or else its first fields.
std::string LabelOf(const Variant& variant);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_VARIANT_PAIRS_H_
