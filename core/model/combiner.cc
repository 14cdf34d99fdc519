#include "core/model/combiner.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "core/base/error.h"
#include "core/model/merged_details.h"
#include "core/model/numbers.h"

namespace apimeta {
namespace {

using Members = std::span<const Type* const>;

bool IsOnlyNull(const Type* type) { return type->kinds == 0 && type->is_nullable(); }

// The scalar kinds that every member allows. If the members contradict each other, all of them.
Kinds Narrowed(Kinds all, Members members) {
  constexpr Kinds kNumeric = kInteger | kNumber;
  Kinds common = all;
  for (const Type* member : members) {
    const Kinds allowed = member->kinds & kNumeric ? member->kinds | kNumeric : member->kinds;
    if ((allowed & kScalars) && !(allowed & kAnything)) common &= allowed;
  }
  return common != 0 ? common : all;
}

Kinds CombineKinds(Composition composition, Members members) {
  Kinds all = 0;
  Kinds specific = 0;
  bool some_is_closed = false;
  for (const Type* member : members) {
    all |= member->kinds;
    const bool bare_object = member->kinds == kObject && !member->object && !member->map_values;
    if (!bare_object) specific |= member->kinds;
    some_is_closed |= member->kinds != 0 && !(member->kinds & kAnything);
  }
  // Generators write `type: object` beside an allOf whatever that holds.
  if (composition == Composition::kAllOf && (specific & ~kAnything) != 0) all = specific;
  if (composition != Composition::kAlternatives && some_is_closed) all &= ~kAnything;
  if (composition == Composition::kAllOf && (all & ~kScalars) == 0) all = Narrowed(all, members);
  return WidenIntegers(all);
}

std::optional<bool> CombineNullable(const Recipe& recipe, Members members) {
  if (recipe.own != nullptr && recipe.own->nullable.has_value()) return recipe.own->nullable;
  if (std::ranges::any_of(members, &Type::is_nullable)) return true;
  const auto stated =
      std::ranges::count_if(members, [](auto* m) { return m->nullable.has_value(); });
  const bool holds = recipe.composition == Composition::kAllOf || stated == std::ssize(members);
  return stated > 0 && holds ? std::optional(false) : std::nullopt;
}

bool CombineFlag(Composition composition, Members members, bool Type::* flag) {
  bool some = false;
  bool every = true;
  for (const Type* member : members) {
    some |= member->*flag;
    every &= member->*flag || IsOnlyNull(member);
  }
  return some && (composition == Composition::kAllOf || every);
}

// The schema's own value, else the first that a member has.
template <typename T>
T FirstSet(const Recipe& recipe, Members members, T Type::* value) {
  if (recipe.own != nullptr && recipe.own->*value != T()) return recipe.own->*value;
  for (const Type* member : members) {
    if (member->*value != T()) return member->*value;
  }
  return T();
}

std::string_view CombineFormats(const Recipe& recipe, Members members) {
  if (recipe.composition == Composition::kAllOf) return FirstSet(recipe, members, &Type::format);
  std::optional<std::string_view> agreed;
  for (const Type* member : members) {
    if (!(member->kinds & kScalars) && member->format.empty()) continue;
    if (recipe.composition == Composition::kViews) return member->format;
    if (agreed.value_or(member->format) != member->format) return {};
    agreed = member->format;
  }
  return agreed.value_or("");
}

// The one member that the composition wraps, if the others add only null or annotations.
const Type* OnlyTypedMember(Members members) {
  const Type* only = nullptr;
  for (const Type* member : members) {
    if ((member->kinds & ~kAnything) == 0) continue;
    if (only != nullptr) return nullptr;
    only = member;
  }
  return only;
}

}  // namespace

const Type* Combiner::MergeParts(Composition composition, Members members,
                                 const Type* Type::* part) {
  absl::InlinedVector<const Type*, 4> parts;
  for (const Type* member : members) {
    if (member->*part != nullptr) parts.push_back(member->*part);
  }
  return store_.Merge(composition, parts);
}

std::span<const std::string_view> Combiner::CombineEnums(Composition composition, Members members) {
  std::span<const std::string_view> shortest;
  int lists = 0;
  for (const Type* member : members) {
    if (member->enum_values.empty()) {
      if (composition != Composition::kAllOf && (member->kinds & kScalars)) return {};
    } else if (++lists == 1 || member->enum_values.size() < shortest.size()) {
      shortest = member->enum_values;
    }
  }
  if (lists <= 1) return shortest;
  std::vector<std::string_view> values;
  if (composition == Composition::kAllOf) {
    values.assign(shortest.begin(), shortest.end());
    for (const Type* member : members) {
      const absl::flat_hash_set<std::string_view> allowed(member->enum_values.begin(),
                                                          member->enum_values.end());
      if (!allowed.empty())
        std::erase_if(values, [&](auto value) { return !allowed.contains(value); });
    }
    return values.empty() ? shortest : store_.Keep<std::string_view>(values);
  }
  absl::flat_hash_set<std::string_view> seen;
  for (const Type* member : members) {
    for (const std::string_view value : member->enum_values) {
      if (seen.insert(value).second) values.push_back(value);
    }
  }
  return store_.Keep<std::string_view>(values);
}

absl::StatusOr<Type> Combiner::Combine(const Recipe& recipe, Members members,
                                       const Type* conditional) {
  const Composition composition = recipe.composition;
  Type result = {.index = recipe.type->index,
                 .component = recipe.type->component,
                 .place = recipe.type->place};
  result.kinds = CombineKinds(composition, members);
  result.nullable = CombineNullable(recipe, members);
  result.deprecated = CombineFlag(composition, members, &Type::deprecated);
  result.read_only = CombineFlag(composition, members, &Type::read_only);
  result.write_only = CombineFlag(composition, members, &Type::write_only);
  result.pii_mark = FirstSet(recipe, members, &Type::pii_mark);
  result.format = CombineFormats(recipe, members);
  result.enum_values = CombineEnums(composition, members);
  result.guessed = !members.empty() && std::ranges::all_of(members, &Type::guessed);
  result.details = MergeDetails(recipe, members, store_);
  if (composition == Composition::kAlternatives && recipe.merge_depth == 0)
    SettleODataNumber(members, result);
  if (recipe.own != nullptr) ChooseNumberKind(result);
  result.items = MergeParts(composition, members, &Type::items);
  result.map_values = MergeParts(composition, members, &Type::map_values);

  const auto structured =
      std::ranges::find_if(members, [](auto* m) { return m->array_first || m->object; });
  result.array_first = structured != members.end() && (*structured)->array_first;

  // One of several declared alternatives does not describe the whole.
  const Type* wrapped = OnlyTypedMember(members);
  if (composition != Composition::kAlternatives || recipe.merge_depth > 0 || wrapped != nullptr) {
    result.description = FirstSet(recipe, members, &Type::description);
    result.example = FirstSet(recipe, members, &Type::example);
  }

  size_t steps = members.size() + fields_.Merge(recipe, members, conditional, result);
  if (result.object != nullptr) {
    result.kinds = result.kinds == kAnything ? kObject : result.kinds | kObject;
    if (!result.component.empty() && result.object->component.data() != result.component.data()) {
      // A component is a structure of its own, even if it adds nothing to what it wraps.
      result.object =
          store_.KeepObject({result.object->fields, result.component, result.place, recipe.type});
    }
  }
  if (result.component.empty() && wrapped != nullptr) result.component = wrapped->component;
  if (wrapped == nullptr) {
    for (const Type* member : members) steps += member->enum_values.size();
  }
  APIMETA_RETURN_IF_ERROR(budget_.CountCompositionSteps(steps));

  return result;
}

}  // namespace apimeta
