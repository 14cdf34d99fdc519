#include "core/diff/comparison.h"

#include <span>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/discovery/surroundings.h"
#include "core/model/field_shape.h"
#include "core/model/locator.h"
#include "core/model/naming.h"

namespace apimeta::diff {
namespace {

using discovery::PiiSet;
using discovery::Verdict;

constexpr int kMostDatasets = 200;

constexpr std::string_view kFurtherKeys = "*";

Verdict VerdictOf(std::span<const Verdict> verdicts, const Object& record, const Field& field) {
  return verdicts.empty() ? Verdict() : verdicts[&field - record.fields.data()];
}

}  // namespace

size_t Comparison::AddRoot(std::string_view dataset, std::string call) {
  spots_.push_back({.dataset = dataset, .step = std::move(call)});
  return spots_.size() - 1;
}

absl::Status Comparison::AddFinding(size_t root, Difference difference, Place old_place,
                                    Place new_place, const std::vector<const Returned*>& brought) {
  PiiSet exposed = 0;
  for (const Returned* returned : brought) {
    APIMETA_ASSIGN_OR_RETURN(const FieldShape shape, ShapeOf(*returned->body, after_.types));
    APIMETA_ASSIGN_OR_RETURN(const PiiSet inside,
                             exposure_.Of(returned->record ? returned->record : shape.object));
    exposed |= inside;
  }
  findings_.push_back({.difference = std::move(difference),
                       .exposed = exposed,
                       .old_place = old_place,
                       .new_place = new_place,
                       .spots = {root}});
  return budget_.Step(sizeof(Finding) + sizeof(Spot));
}

void Comparison::AddRecords(size_t root, const Object* before, const Object* after) {
  Link(root, "", before, after);
}

void Comparison::Link(size_t outer, std::string_view field, const Object* before,
                      const Object* after) {
  const auto [pair, is_new] = pairs_.try_emplace({before, after}, spots_.size());
  if (is_new) spots_.push_back({.before = before, .after = after, .step = std::string(field)});
  spots_[pair->second].outer.push_back(outer);
}

absl::Status Comparison::Run() {
  for (size_t spot = 0; spot < spots_.size(); ++spot) {
    const size_t found_before = findings_.size();
    APIMETA_RETURN_IF_ERROR(CompareRecords(spot));
    APIMETA_RETURN_IF_ERROR(
        budget_.Step(2 * sizeof(Spot) + (findings_.size() - found_before) * 2 * sizeof(Finding)));
  }
  return absl::OkStatus();
}

// A field that several classes inherit is declared once, and so is one finding.
void Comparison::Note(size_t spot, Difference difference, const Field* before, const Field* after,
                      PiiSet exposed) {
  const Place old_place = before ? before->place : Place(),
              new_place = after ? after->place : Place();
  Finding*& finding = known_[{old_place.value, new_place.value, difference.kind,
                              difference.old_value, difference.new_value}];
  if (finding == nullptr) {
    const Field& field = after ? *after : *before;
    const Spot& at = spots_[spot];
    const Object* record = after ? at.after : at.before;
    const std::string_view owner = at.outer.empty() ? ""
                                   : field.place.value == record->place.value
                                       ? discovery::NameOfRecord(*record)
                                       : OwnerName(field.place);
    finding =
        &findings_.emplace_back(std::move(difference), 0, owner, field.name, old_place, new_place);
  }
  finding->exposed |= exposed;
  finding->spots.push_back(spot);
}

absl::Status Comparison::CompareRecords(size_t spot) {
  const auto fields_of = [](const Object* record) {
    return record ? record->fields : std::span<const Field>();
  };
  const std::span<const Field> old_fields = fields_of(spots_[spot].before),
                               new_fields = fields_of(spots_[spot].after);
  APIMETA_RETURN_IF_ERROR(budget_.CountRecords(old_fields.size() + new_fields.size()));
  absl::flat_hash_map<std::string_view, const Field*> unpaired;
  unpaired.reserve(new_fields.size());
  for (const Field& field : new_fields) {
    if (field.type->is_returned()) unpaired[field.name] = &field;
  }
  for (const Field& before : old_fields) {
    if (!before.type->is_returned()) continue;
    if (const auto after = unpaired.extract(before.name)) {
      APIMETA_RETURN_IF_ERROR(CompareValues(spot, before, *after.mapped()));
      CompareClassifications(spot, before, *after.mapped());
    } else {
      RemoveField(spot, before);
    }
  }
  for (const Field& field : new_fields) {
    if (!unpaired.contains(field.name)) continue;
    const Object& record = *spots_[spot].after;
    APIMETA_RETURN_IF_ERROR(
        AddField(spot, field, VerdictOf(classifier_.Classify(record), record, field).pii));
  }
  return CompareFurtherKeys(spot);
}

// `additionalProperties` beside `properties` counts as a field, declared at the record itself.
absl::Status Comparison::CompareFurtherKeys(size_t spot) {
  const auto field_of = [](const Object* record) {
    const Type* values = record && record->schema ? record->schema->map_values : nullptr;
    return Field{kFurtherKeys, values, values ? record->place : Place()};
  };
  const Field before = field_of(spots_[spot].before), after = field_of(spots_[spot].after);
  if (before.type && after.type) return CompareValues(spot, before, after);
  // Untyped further keys are what a record allows anyway.
  if (!IsUntyped(before.type)) RemoveField(spot, before);
  return IsUntyped(after.type) ? absl::OkStatus() : AddField(spot, after, 0);
}

void Comparison::RemoveField(size_t spot, const Field& removed) {
  Note(spot, {v1::CHANGE_KIND_FIELD_REMOVED, true, Describe(*removed.type)}, &removed, nullptr);
}

absl::Status Comparison::AddField(size_t spot, const Field& added, PiiSet own_pii) {
  APIMETA_ASSIGN_OR_RETURN(const FieldShape shape, ShapeOf(*added.type, after_.types));
  APIMETA_ASSIGN_OR_RETURN(const PiiSet inside, exposure_.Of(shape.object));
  Note(spot, {v1::CHANGE_KIND_FIELD_ADDED, false, "", Describe(*added.type)}, nullptr, &added,
       inside | own_pii);
  return absl::OkStatus();
}

absl::Status Comparison::CompareValues(size_t spot, const Field& before, const Field& after) {
  APIMETA_ASSIGN_OR_RETURN(const FieldShape old_shape, ShapeOf(*before.type, before_.types));
  APIMETA_ASSIGN_OR_RETURN(const FieldShape new_shape, ShapeOf(*after.type, after_.types));
  bool is_retyped = false;
  for (Difference& difference : CompareFields(before, after)) {
    const bool retypes = difference.kind == v1::CHANGE_KIND_TYPE_CHANGED;
    APIMETA_ASSIGN_OR_RETURN(
        const PiiSet exposed,
        exposure_.Of(retypes && !old_shape.object ? new_shape.object : nullptr));
    is_retyped |= retypes;
    Note(spot, std::move(difference), &before, &after, exposed);
  }
  // A record that comes or goes with a new type is part of that change.
  if ((old_shape.object && new_shape.object) ||
      (!is_retyped && (old_shape.object || new_shape.object))) {
    Link(spot, after.name, old_shape.object, new_shape.object);
  }
  return absl::OkStatus();
}

void Comparison::CompareClassifications(size_t spot, const Field& before, const Field& after) {
  const Object &old_record = *spots_[spot].before, &new_record = *spots_[spot].after;
  const Verdict was = VerdictOf(classifier_.Classify(old_record), old_record, before);
  const Verdict is = VerdictOf(classifier_.Classify(new_record), new_record, after);
  if (was.classification == is.classification) return;
  // Renaming a component changes no data.
  if (VerdictOf(classifier_.ClassifyAs(new_record, old_record), new_record, after).classification ==
      was.classification)
    return;
  Note(spot,
       {v1::CHANGE_KIND_CLASSIFICATION_CHANGED, false, std::string(was.classification),
        std::string(is.classification)},
       &before, &after, is.pii);
}

absl::Status Comparison::Write(const Finding& finding, v1::Change& change) {
  change.set_kind(finding.difference.kind);
  change.set_impact(finding.impact());
  change.set_class_name(CutText(finding.class_name, kMaxNameBytes));
  change.set_field(finding.field);
  change.set_old_value(finding.difference.old_value);
  change.set_new_value(finding.difference.new_value);
  for (const std::string_view name : classifier_.NamesOf(finding.exposed))
    change.add_exposed_pii(name);
  change.mutable_removed_values()->Add(finding.difference.removed_values.begin(),
                                       finding.difference.removed_values.end());
  change.mutable_added_values()->Add(finding.difference.added_values.begin(),
                                     finding.difference.added_values.end());
  if (finding.old_place.value) Locator().Locate(finding.old_place, *change.mutable_old_location());
  if (finding.new_place.value) Locator().Locate(finding.new_place, *change.mutable_new_location());

  std::string way(finding.field);
  const Spot* at = &spots_[finding.spots.front()];
  for (; !at->outer.empty(); at = &spots_[at->outer.front()]) {
    if (!at->step.empty() && way.size() < kMaxNameBytes) way = absl::StrCat(at->step, ".", way);
  }
  change.set_reached_by(absl::StrCat(at->step, way.empty() ? "" : ": ", way));

  ++visits_;
  std::vector<size_t> met = finding.spots;
  absl::flat_hash_set<std::string_view> datasets;
  for (size_t i = 0; i < met.size(); ++i) {
    const Spot& spot = spots_[met[i]];
    if (spot.outer.empty() && datasets.insert(spot.dataset).second &&
        change.datasets_size() < kMostDatasets)
      change.add_datasets(spot.dataset);
    for (const size_t outer : spot.outer) {
      if (std::exchange(spots_[outer].visit, visits_) != visits_) met.push_back(outer);
    }
    if (i % 64 == 0) APIMETA_RETURN_IF_ERROR(budget_.Step());
  }
  change.set_dataset_count(datasets.size());
  return budget_.CountRecords(1);
}

}  // namespace apimeta::diff
