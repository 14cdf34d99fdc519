#ifndef APIMETA_CORE_DIFF_VARIANT_PAIRS_H_
#define APIMETA_CORE_DIFF_VARIANT_PAIRS_H_

#include <string>
#include <string_view>
#include <vector>

#include "core/base/list.h"
#include "core/diff/pairing.h"
#include "core/model/variants.h"

namespace apimeta::diff {

// Matches the old alternatives of a union with the new ones, even if reordered or renamed.
Pairing PairVariants(Span<Variant> before, Span<Variant> after);

// The discriminator values that select `variant`, sorted. Empty if there is no discriminator, or if
// the discriminator's field has an `enum` of its own.
std::vector<std::string_view> SelectorsOf(const Variant& variant);

// A key that is equal for types whose first two levels of fields are alike, in any order.
std::string OutlineOf(const Type& type);

// Its name in a report: that of its component, or else its first fields, as in "{id, name}".
std::string LabelOf(const Variant& variant);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_VARIANT_PAIRS_H_
