#include "core/model/variants.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/base/work.h"

namespace apimeta {
namespace {

// Below this many levels of composition, alternatives stay merged.
constexpr int kMostDepth = 32;

}  // namespace

bool Variants::BringsAlternatives(const Type& member, const Type& whole, int depth) {
  // A subtype is one of its parent's alternatives, and has none of the others.
  const bool is_parent =
      !member.component.empty() && types_.IsCyclic(member) && types_.IsCyclic(whole);
  return !is_parent && HasAlternatives(member, depth + 1);
}

bool Variants::HasAlternatives(const Type& type, int depth) {
  const Recipe* recipe = types_.store().RecipeOf(type);
  if (recipe == nullptr || type.object == nullptr || depth >= kMostDepth) return false;
  if (const auto [known, is_new] = has_alternatives_.try_emplace(&type); !is_new)
    return known->second;
  CountSteps(recipe->members.size());
  const auto brings = [&](const Type* member) {
    return member != recipe->conditional && BringsAlternatives(*member, type, depth);
  };
  const bool has = recipe->lists_subtypes || std::ranges::any_of(recipe->members, brings) ||
                   (recipe->composition != Composition::kAllOf &&
                    std::ranges::count_if(recipe->members, [](auto* m) { return m->object; }) > 1);
  return has_alternatives_[&type] = has;
}

absl::Status Variants::Add(const Type& type, std::vector<const Type*> shared,
                           const TypeDetails* choice, Search& search) {
  // The first gives the result its name.
  shared.insert(shared.begin(), &type);
  APIMETA_ASSIGN_OR_RETURN(const Type* whole, types_.Intersect(shared));
  if (search.records.insert(whole->object).second)
    search.found.push_back({whole->object, type.object, choice});
  return absl::OkStatus();
}

absl::Status Variants::Collect(const Type& type, const std::vector<const Type*>& shared,
                               const TypeDetails* choice, int depth, Search& search) {
  CountSteps(1 + shared.size());
  if (type.object == nullptr || !search.visited.insert(&type).second) return absl::OkStatus();
  if (!HasAlternatives(type, depth) || depth >= kMostDepth)
    return Add(type, shared, choice, search);
  if (type.details != nullptr && !type.details->discriminator.empty()) choice = type.details;
  const Recipe& recipe = *types_.store().RecipeOf(type);
  const bool is_choice = recipe.lists_subtypes || recipe.composition != Composition::kAllOf;
  for (const Type* member : recipe.members) {
    if (!is_choice && (member == recipe.conditional || !BringsAlternatives(*member, type, depth)))
      continue;
    std::vector<const Type*> beside = shared;
    for (const Type* other : is_choice ? Span<const Type*>() : Span<const Type*>(recipe.members)) {
      if (other != member && (other->object != nullptr || !other->also_required.empty()))
        beside.push_back(other);
    }
    APIMETA_RETURN_IF_ERROR(Collect(*member, beside, choice, depth + 1, search));
  }
  return absl::OkStatus();
}

absl::StatusOr<Span<Variant>> Variants::In(const Type& value) {
  if (!value.object && !value.items && !value.map_values) return Span<Variant>();
  const auto [known, is_new] = known_.try_emplace(&value);
  std::vector<Variant>& variants = known->second;
  if (!is_new) return Span<Variant>(variants);
  Search search;
  absl::flat_hash_set<const Type*> seen;
  for (std::vector<const Type*> levels = {&value}; !levels.empty();) {
    const Type* level = levels.back();
    levels.pop_back();
    if (level == nullptr || !seen.insert(level).second) continue;
    APIMETA_RETURN_IF_ERROR(Collect(*level, {}, nullptr, 0, search));
    levels.push_back(level->items);
    // Those beside `properties` belong to the record: see FurtherValuesOf().
    if (level->object == nullptr || !FurtherValuesOf(*level->object))
      levels.push_back(level->map_values);
  }
  variants = std::move(search.found);
  return Span<Variant>(variants);
}

}  // namespace apimeta
