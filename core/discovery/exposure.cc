#include "core/discovery/exposure.h"

#include <algorithm>
#include <span>

#include "core/base/error.h"
#include "core/base/work.h"
#include "core/model/field_index.h"
#include "core/model/field_shape.h"

namespace apimeta::discovery {

bool IsExpandable(const Field& field) {
  const Type& value = field.type->element();
  return (value.kinds & (kString | kInteger)) && value.enum_values.empty() &&
         FindField(value.object, "id") != nullptr;
}

bool Exposure::Has(const Field& field) const {
  const Type& type = *field.type;
  return view_ == View::kCatalog ||
         (view_ == View::kOutgoing ? type.is_returned() : !type.read_only || type.write_only);
}

absl::Status Exposure::ForEachRecordIn(const Type& value,
                                       absl::FunctionRef<void(const Object&)> visit) {
  if (!(value.kinds & (kObject | kArray))) return absl::OkStatus();
  if (view_ == View::kCatalog) {
    APIMETA_ASSIGN_OR_RETURN(const FieldShape shape, ShapeOf(value, types_));
    if (shape.object != nullptr) visit(*shape.object);
    return absl::OkStatus();
  }
  APIMETA_ASSIGN_OR_RETURN(const Span<Variant> variants, variants_.In(value));
  for (const Variant& variant : variants) visit(*variant.record);
  return absl::OkStatus();
}

absl::StatusOr<Exposure::Sets> Exposure::Inside(const Type& value) {
  std::vector<const Object*> records;
  APIMETA_RETURN_IF_ERROR(
      ForEachRecordIn(value, [&](const Object& record) { records.push_back(&record); }));
  Sets sets;
  for (const Object* record : records) {
    APIMETA_ASSIGN_OR_RETURN(const Sets more, SetsOf(record));
    sets |= more;
  }
  return sets;
}

absl::StatusOr<PiiSet> Exposure::Of(const Object* record) {
  APIMETA_ASSIGN_OR_RETURN(const Sets sets, SetsOf(record));
  return sets.all;
}

absl::StatusOr<Exposure::Sets> Exposure::SetsOf(const Object* record) {
  if (record == nullptr || classifier_.is_off()) return Sets();
  const size_t first = sets_.size();
  if (const auto [known, is_new] = indexes_.try_emplace(record, first); !is_new)
    return sets_[known->second];

  // Records may hold each other, so first find all that are new, and then pass their sets upwards.
  std::vector<const Object*> met = {record};
  std::vector<Edge> edges;
  for (size_t i = 0; i < met.size(); ++i) {
    Sets sets;
    const Span<Field> fields = met[i]->fields;
    const std::span<const Verdict> verdicts = classifier_.Classify(*met[i]);
    const auto follow = [&](const Field& field) {
      return ForEachRecordIn(*field.type, [&](const Object& inner) {
        const auto [index, is_new] = indexes_.try_emplace(&inner, first + met.size());
        if (is_new) met.push_back(&inner);
        if (index->second >= first) {
          edges.push_back({index->second, first + i, Expands(field)});
        } else {
          sets |= {sets_[index->second].all, Expands(field) ? 0 : sets_[index->second].own};
        }
      });
    };
    for (const Field& field : fields) {
      if (!Has(field)) continue;
      const PiiSet pii = VerdictOn(field, *met[i], verdicts).pii;
      sets |= {pii, pii};
      APIMETA_RETURN_IF_ERROR(follow(field));
    }
    if (const Type* values = view_ == View::kCatalog ? nullptr : FurtherValuesOf(*met[i])) {
      const Field further = {kFurtherKeys, values, met[i]->place};
      const PiiSet pii = classifier_.ClassifyValue(further).pii;
      sets |= {pii, pii};
      APIMETA_RETURN_IF_ERROR(follow(further));
    }
    sets_.push_back(sets);
  }
  PassUpwards(first, edges);
  return sets_[first];
}

void Exposure::PassUpwards(size_t first, std::vector<Edge>& edges) {
  if (edges.empty()) return;
  std::ranges::sort(edges);
  std::vector<size_t> changed;
  for (size_t i = first; i < sets_.size(); ++i) changed.push_back(i);
  while (!changed.empty()) {
    const size_t inner = changed.back();
    changed.pop_back();
    CountSteps();
    for (const Edge& edge : std::ranges::equal_range(edges, inner, {}, &Edge::inner)) {
      const Sets before = sets_[edge.outer];
      sets_[edge.outer] |= {sets_[inner].all, edge.expands ? 0 : sets_[inner].own};
      if (sets_[edge.outer] != before) changed.push_back(edge.outer);
    }
  }
}

}  // namespace apimeta::discovery
