#include "core/diff/field_changes.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/diff/bound_changes.h"

namespace apimeta::diff {
namespace {

// How deep a type is put into words.
constexpr int kDeepestDescription = 8;
constexpr int kMostArrays = 1000;
constexpr size_t kLongestValue = 2000;
constexpr size_t kMostValues = 1000;
constexpr size_t kLongestEnumValue = 256;

// Formats that decide a column's type. The others change nothing for those who load the data.
std::string_view FormatOf(const Type& type) {
  if (type.kinds == kString &&
      (type.format == "date" || type.format == "date-time" || type.format == "time"))
    return type.format;
  return (type.kinds == kInteger && type.format == "int32") ||
                 (type.kinds == kNumber && type.format == "float")
             ? type.format
             : "";
}

const Type* MapValuesOf(const Type& type) {
  return type.object == nullptr && !IsUntyped(type.map_values) ? type.map_values : nullptr;
}

std::string Describe(const Type* type, int depth) {
  CountSteps();
  if (IsUntyped(type)) return "any value";
  if (depth == kDeepestDescription) return "...";
  int arrays = 0;
  const Type* element = type;
  for (; element && element->kinds == kArray && arrays < kMostArrays; ++arrays)
    element = element->items;
  if (arrays == kMostArrays) return "nested arrays";
  if (arrays > 3) return absl::StrCat(arrays, " nested arrays of ", Describe(element, depth + 1));
  if (const std::string_view format = FormatOf(*type); !format.empty()) return std::string(format);
  if (type->kinds == kInteger && type->format == "int64") return "int64";
  std::vector<std::string> kinds;
  if (type->kinds & kArray) kinds.push_back("array of " + Describe(type->items, depth + 1));
  if (type->kinds & kObject)
    kinds.push_back(MapValuesOf(*type) ? "map of " + Describe(type->map_values, depth + 1)
                                       : "object");
  for (const auto& [kind, name] : {std::pair(kString, "string"),
                                   {kInteger, "integer"},
                                   {kNumber, "number"},
                                   {kBoolean, "boolean"}}) {
    if (type->kinds & kind) kinds.emplace_back(name);
  }
  return std::string(CutText(absl::StrJoin(kinds, " or "), kLongestValue));
}

// Whether every value of `after` is one of `before`, apart from what its containers hold.
bool Fits(const Type* after, const Type* before) {
  if (IsUntyped(before)) return true;
  const Kinds allowed = before->kinds | (before->kinds & kNumber ? kInteger : 0);
  if (IsUntyped(after) || (after->kinds & ~allowed)) return false;
  if (!FormatOf(*before).empty() && FormatOf(*before) != FormatOf(*after)) return false;
  // Of "an id or its record", the record may not go.
  if (before->object != nullptr && !(after->kinds & kObject)) return false;
  if (RecordOf(*before) != nullptr && !(after->kinds & (kObject | kArray))) return false;
  return before->object == nullptr || MapValuesOf(*after) == nullptr;
}

// The old and the new type of a value, or of what stands at one place in its arrays and maps.
using Level = std::pair<const Type*, const Type*>;

absl::InlinedVector<Level, 2> LevelsOf(const Type& before, const Type& after) {
  absl::InlinedVector<Level, 2> levels = {{&before, &after}};
  absl::flat_hash_set<Level> seen;
  const auto add = [&](Level level) {
    if ((level.first || level.second) && seen.insert(level).second) levels.push_back(level);
  };
  // NOLINTNEXTLINE(modernize-loop-convert): the loop appends.
  for (size_t i = 0; i < levels.size(); ++i) {
    CountSteps();
    const auto [was, is] = levels[i];
    if (IsUntyped(was) || IsUntyped(is)) continue;
    if (was->kinds & is->kinds & kArray) add({was->items, is->items});
    if (was->kinds & is->kinds & kObject) add({MapValuesOf(*was), MapValuesOf(*is)});
  }
  return levels;
}

// Formats that every column of the type can hold, or that only say how to show a value.
bool IsHint(std::string_view format) {
  return format.empty() || format == "int64" || format == "double" || format == "password";
}

// The one member of a union that is of `kinds`, else the type itself. Null if it has no such value.
const Type* MemberOf(const Type& type, Kinds kinds) {
  if (!(type.kinds & kinds)) return nullptr;
  if (!type.is_mixed() || type.details == nullptr) return &type;
  const auto is_member = [&](const Type* member) { return (member->kinds & kinds) != 0; };
  const Span<const Type*> members = type.details->alternatives;
  return std::ranges::count_if(members, is_member) == 1 ? *std::ranges::find_if(members, is_member)
                                                        : &type;
}

bool HasFreeFormAlternative(const Type& type) {
  return type.object != nullptr && type.details != nullptr &&
         std::ranges::any_of(type.details->alternatives, [](const Type* member) {
           return member->kinds == kObject && member->object == nullptr &&
                  member->also_required.empty();
         });
}

using Values = std::vector<std::string_view>;

Values OnlyIn(const Values& values, const Values& others) {
  Values rest;
  for (size_t i = 0; i < values.size() && rest.size() < kMostValues; ++i) {
    CountText(values[i]);
    if (!std::ranges::binary_search(others, values[i]))
      rest.push_back(CutText(values[i], kLongestEnumValue));
  }
  return rest;
}

// "1.50" gives "1.5", and "1.0" gives "1".
std::string_view WithoutTrailingZeros(std::string_view number) {
  const size_t point = number.find_first_not_of("-0123456789");
  if (point == std::string_view::npos || number[point] != '.' ||
      number.find_first_not_of("0123456789", point + 1) != std::string_view::npos)
    return number;
  const size_t last = number.find_last_not_of('0');
  return number.substr(0, last == point ? point : last + 1);
}

std::string Listed(Values values) {
  std::ranges::replace(values, "", "\"\"");
  const std::string list = absl::StrJoin(values, ", ");
  return list.size() <= kLongestValue ? list : absl::StrCat(CutText(list, kLongestValue), "...");
}

}  // namespace

Difference EnumChange(const Values& old_values, const Values& new_values) {
  Values removed = OnlyIn(old_values, new_values), added = OnlyIn(new_values, old_values);
  Difference difference = {v1::CHANGE_KIND_ENUM_CHANGED};
  difference.old_value = old_values.empty() ? "any value" : Listed(removed);
  difference.new_value = new_values.empty() ? "any value" : Listed(added);
  difference.is_breaking = !old_values.empty() && !difference.new_value.empty();
  if (old_values.empty() || new_values.empty()) return difference;
  difference.removed_values = std::move(removed);
  difference.added_values = std::move(added);
  return difference;
}

Difference Loosening(v1::ChangeKind kind, bool is_loose, const char* loose, const char* strict) {
  return {kind, is_loose, is_loose ? strict : loose, is_loose ? loose : strict};
}

Difference Deprecation(bool is_deprecated) {
  Difference difference =
      Loosening(v1::CHANGE_KIND_DEPRECATION_CHANGED, is_deprecated, "deprecated", "not deprecated");
  difference.is_breaking = false;
  return difference;
}

bool IsUntyped(const Type* type) {
  return type == nullptr || type->kinds == 0 || (type->kinds & kAnything);
}

std::string Describe(const Type& type) { return Describe(&type, 0); }

const Values& Differences::SortedValues(const Type& type) {
  Values& values = sorted_[type.enum_values.data()];
  if (!values.empty()) return values;
  values.assign(type.enum_values.begin(), type.enum_values.end());
  if ((type.kinds & kString) == 0)
    std::ranges::transform(values, values.begin(), WithoutTrailingZeros);
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

const Difference* Differences::BetweenEnums(const Type& before, const Type& after) {
  const auto allows_all = [](const Type& type) {
    return type.enum_values.empty() || (type.kinds == kBoolean && type.enum_values.size() == 2);
  };
  if (allows_all(before) && allows_all(after)) return nullptr;
  const Values &old_values = SortedValues(before), &new_values = SortedValues(after);
  const auto [known, is_new] = of_enums_.try_emplace({&old_values, &new_values});
  if (is_new && old_values != new_values) known->second = Keep(EnumChange(old_values, new_values));
  return known->second;
}

void Differences::CompareLevel(const Type& before, const Type& after, bool is_inner, Found& found) {
  if (before.is_nullable() != after.is_nullable()) {
    found.push_back(Keep(Loosening(v1::CHANGE_KIND_NULLABLE_CHANGED, after.is_nullable(),
                                   is_inner ? "with null elements" : "nullable",
                                   is_inner ? "without null elements" : "not null")));
  }
  if (!HasFreeFormAlternative(before) && HasFreeFormAlternative(after) && before.object != nullptr)
    found.push_back(Keep({v1::CHANGE_KIND_ALTERNATIVE_ADDED, true, "", "any object"}));
  if (!before.is_mixed() && !after.is_mixed())
    return CompareConstraints(before, after, Fits(&after, &before), found);
  for (const Kinds kinds : {kString, Kinds{kInteger | kNumber}, kArray}) {
    const Type *was = MemberOf(before, kinds), *is = MemberOf(after, kinds);
    if (was != nullptr && is != nullptr) CompareConstraints(*was, *is, true, found);
  }
  // A union without members has the same constraints for each of its kinds.
  absl::flat_hash_set<const Difference*> seen;
  std::erase_if(found,
                [&](const Difference* difference) { return !seen.insert(difference).second; });
}

void Differences::CompareConstraints(const Type& before, const Type& after, bool fits,
                                     Found& found) {
  if (const Difference* of_enum = BetweenEnums(before, after)) found.push_back(of_enum);
  // A wider type, or two lists of values, say it all. A narrower type may hide a wider bound.
  if (!fits || !before.enum_values.empty()) return;
  const bool is_same_type = before.kinds == after.kinds && FormatOf(before) == FormatOf(after) &&
                            after.enum_values.empty();
  if (before.format != after.format && (before.kinds & kScalars) && after.enum_values.empty()) {
    const auto text = [](const Type& type) {
      return type.format.empty() ? "without a format" : absl::StrCat("of format ", type.format);
    };
    const bool is_wider =
        before.format == "int64" ? after.format == "uint64" : !IsHint(before.format);
    if (is_wider || is_same_type)
      found.push_back(Keep({v1::CHANGE_KIND_FORMAT_CHANGED, is_wider, text(before), text(after)}));
  }
  for (BoundChange& change : BoundChanges(before, after)) {
    if (!change.is_wider && !is_same_type) continue;
    found.push_back(Keep({v1::CHANGE_KIND_BOUND_CHANGED, change.is_wider,
                          std::move(change.old_bound), std::move(change.new_bound)}));
  }
}

Differences::Found Differences::BetweenTypes(const Type& before, const Type& after) {
  Found found;
  bool fits = true, is_same = true;
  for (const auto& [was, is] : LevelsOf(before, after)) {
    fits &= Fits(is, was);
    is_same &= fits && Fits(was, is);
    // An untyped value may be null whether it says so or not.
    if (!IsUntyped(was) && !IsUntyped(is)) CompareLevel(*was, *is, was != &before, found);
  }
  if (!is_same) {
    found.insert(found.begin(),
                 Keep({v1::CHANGE_KIND_TYPE_CHANGED, !fits, Describe(before), Describe(after)}));
  }
  return found;
}

std::vector<const Difference*> Differences::Between(const Field& before, const Field& after) {
  Found found;
  if (before.type->items == nullptr && before.type->map_values == nullptr) {
    found = BetweenTypes(*before.type, *after.type);
  } else {
    // Any number of fields may share one long chain of containers.
    const auto [known, is_new] = of_containers_.try_emplace({before.type, after.type});
    if (is_new) known->second = BetweenTypes(*before.type, *after.type);
    found = known->second;
  }
  if (before.required != after.required) {
    found.push_back(
        Keep(Loosening(v1::CHANGE_KIND_REQUIRED_CHANGED, !after.required, "optional", "required")));
  }
  if (before.type->deprecated != after.type->deprecated)
    found.push_back(Keep(Deprecation(after.type->deprecated)));
  return found;
}

}  // namespace apimeta::diff
