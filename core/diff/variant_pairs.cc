#include "core/diff/variant_pairs.h"

#include <algorithm>
#include <tuple>

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/diff/field_changes.h"
#include "core/model/field_index.h"

namespace apimeta::diff {
namespace {

// Of the fields that either has, two must share this part to be taken for one.
constexpr double kLeastLikeness = 0.34;
// More that are left over are not compared each with each.
constexpr size_t kMostLeftOver = 64;

// Sums, so that no order counts.
size_t HashOf(const Object* record, int levels) {
  size_t sum = 0;
  for (const Field& field : record&& levels > 0 ? record->fields : Span<Field>()) {
    const Type& value = InnermostOf(*field.type);
    size_t values = 0;
    for (const std::string_view allowed : value.enum_values) values += absl::HashOf(allowed);
    sum += absl::HashOf(field.name, field.required, field.type->kinds, value.kinds, value.format,
                        values, HashOf(value.object, levels - 1));
  }
  return sum;
}

std::string Outline(const Variant& variant) { return absl::StrCat(HashOf(variant.declared, 2)); }
std::string Name(const Variant& variant) { return std::string(variant.declared->component); }
std::string NameAndOutline(const Variant& variant) { return Name(variant) + Outline(variant); }

// The fields that have one value alone, as `kind: {const: letter}`, and what a mapping calls it.
std::string Tags(const Variant& variant) {
  std::vector<std::string> tags;
  for (const Field& field : variant.declared->fields) {
    if (field.type->enum_values.size() == 1)
      tags.push_back(absl::StrCat(field.name, "=", field.type->enum_values.front()));
  }
  std::ranges::sort(tags);
  return tags.empty() ? absl::StrJoin(SelectorsOf(variant), " ") : absl::StrJoin(tags, " ");
}

double Likeness(const Variant& before, const Variant& after) {
  // Other constants mean another kind of record, however alike the fields are.
  if (!Tags(before).empty() && !Tags(after).empty() && Name(before) != Name(after)) return 0;
  const Span<Field> fields = before.declared->fields;
  const double shared = std::ranges::count_if(
      fields, [&](const Field& field) { return FindField(after.declared, field.name); });
  return shared / (fields.size() + after.declared->fields.size() - shared);
}

void PairByLikeness(Span<Variant> before, Span<Variant> after, Pairing& pairing) {
  std::vector<size_t> old_left, new_left;
  for (size_t i = 0; i < before.size(); ++i) {
    if (pairing.OfOld(i) == Pairing::kNone) old_left.push_back(i);
  }
  for (size_t i = 0; i < after.size(); ++i) {
    if (pairing.OfNew(i) == Pairing::kNone) new_left.push_back(i);
  }
  if (std::max(old_left.size(), new_left.size()) > kMostLeftOver) return;
  std::vector<std::tuple<double, size_t, size_t>> unlikeness;
  for (const size_t was : old_left) {
    for (const size_t is : new_left) {
      if (const double likeness = Likeness(before[was], after[is]); likeness >= kLeastLikeness)
        unlikeness.emplace_back(-likeness, was, is);
    }
  }
  std::ranges::sort(unlikeness);
  for (const auto& [ignored, was, is] : unlikeness) {
    if (pairing.OfOld(was) == Pairing::kNone && pairing.OfNew(is) == Pairing::kNone)
      pairing.Pair(was, is);
  }
}

}  // namespace

Pairing PairVariants(Span<Variant> before, Span<Variant> after) {
  Pairing pairing(before.size(), after.size());
  if (before.size() == 1 && after.size() == 1) pairing.Pair(0, 0);
  for (const auto key_of : {NameAndOutline, Name, Outline, Tags})
    pairing.PairBy(before, after, key_of);
  PairByLikeness(before, after, pairing);
  return pairing;
}

std::vector<std::string_view> SelectorsOf(const Variant& variant) {
  std::vector<std::string_view> selectors;
  if (variant.choice == nullptr) return selectors;
  const Field* field = FindField(variant.record, variant.choice->discriminator);
  if (field != nullptr && !field->type->enum_values.empty()) return selectors;
  for (const auto& [value, schema] : variant.choice->mapping) {
    if (schema == variant.declared->place.value) selectors.push_back(value);
  }
  // Without a mapping, the component's name is the value. The base of subtypes is seldom sent.
  const bool is_listed =
      std::ranges::count(variant.choice->alternatives, variant.declared, &Type::object) > 0;
  if (selectors.empty() && is_listed && !variant.declared->component.empty())
    selectors.push_back(variant.declared->component);
  std::ranges::sort(selectors);
  return selectors;
}

std::string OutlineOf(const Type& type) {
  return absl::StrCat(Describe(type), HashOf(InnermostOf(type).object, 2));
}

std::string LabelOf(const Variant& variant) {
  if (!variant.declared->component.empty()) return Name(variant);
  constexpr size_t kNamed = 4;
  const Span<Field> fields = variant.declared->fields;
  const auto name = [](std::string* out, const Field& field) { out->append(field.name); };
  return absl::StrCat("{", absl::StrJoin(fields.first(std::min(fields.size(), kNamed)), ", ", name),
                      fields.size() > kNamed ? ", ...}" : "}");
}

}  // namespace apimeta::diff
