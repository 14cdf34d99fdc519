#include "core/model/merged_details.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

namespace apimeta {
namespace {

Range Combined(Range a, const Range& b, bool tightest) {
  if ((std::tie(b.least, b.excludes_least) > std::tie(a.least, a.excludes_least)) == tightest)
    std::tie(a.least, a.excludes_least) = std::tie(b.least, b.excludes_least);
  if ((std::pair(b.most, !b.excludes_most) < std::pair(a.most, !a.excludes_most)) == tightest)
    std::tie(a.most, a.excludes_most) = std::tie(b.most, b.excludes_most);
  return a;
}

}  // namespace

const TypeDetails* MergeDetails(const Recipe& recipe, std::span<const Type* const> members,
                                TypeStore& store) {
  if (std::ranges::none_of(members, &Type::details)) return nullptr;
  const bool is_all = recipe.composition == Composition::kAllOf;
  TypeDetails merged;
  for (const auto& [range, kinds] :
       {std::pair<Range TypeDetails::*, Kinds>(&TypeDetails::value, kInteger | kNumber),
        {&TypeDetails::length, kString},
        {&TypeDetails::items, kArray}}) {
    std::optional<Range> all;
    for (const Type* member : members) {
      // An alternative of another kind does not loosen a bound.
      if (!is_all && !(member->kinds & (kinds | kAnything))) continue;
      const Range own = member->details == nullptr ? Range() : member->details->*range;
      all = all ? Combined(*all, own, is_all) : own;
    }
    merged.*range = all.value_or(Range());
  }
  const auto take_alternatives = [&](const Type* member) {
    if (member == nullptr || member->details == nullptr) return;
    if (merged.alternatives.empty()) merged.alternatives = member->details->alternatives;
    if (!merged.discriminator.empty()) return;
    merged.discriminator = member->details->discriminator;
    merged.mapping = member->details->mapping;
  };
  take_alternatives(recipe.own);
  // Only a wrapper has its member's. One that adds fields is itself one of the alternatives.
  if (std::ranges::count_if(members, [](auto* m) { return m->kinds & ~kAnything; }) <= 1)
    std::ranges::for_each(members, take_alternatives);
  return store.Keep(merged);
}

}  // namespace apimeta
