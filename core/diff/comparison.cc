#include "core/diff/comparison.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/diff/pii_digest.h"
#include "core/diff/variant_pairs.h"
#include "core/discovery/surroundings.h"

namespace apimeta::diff {
namespace {

using discovery::Exposure;
using discovery::Payload;
using discovery::PiiSet;
using discovery::Verdict;
using discovery::VerdictOn;

Span<Field> FieldsOf(const Object* record) { return record ? record->fields : Span<Field>(); }

Field FurtherKeysOf(const Object* record) {
  const Type* values = record ? FurtherValuesOf(*record) : nullptr;
  return {kFurtherKeys, values, values ? record->place : Place()};
}

// Whether it has a field that none of `others` has.
bool HasOwnField(const Variant& variant, const absl::flat_hash_set<std::string_view>& others) {
  return std::ranges::any_of(variant.record->fields,
                             [&](const Field& field) { return !others.contains(field.name); });
}

}  // namespace

Comparison::Views::Views(discovery::Classifier& classifier, Api& api)
    : outgoing(classifier, api.types, Exposure::View::kOutgoing),
      incoming(classifier, api.types, Exposure::View::kIncoming) {}

Comparison::Comparison(Api& before, Api& after, discovery::Classifier& classifier, Budget& budget)
    : classifier_(classifier),
      budget_(budget),
      old_(classifier, before),
      new_(classifier, after),
      blame_(before, after),
      digests_(classifier) {}

absl::StatusOr<PiiSet> Comparison::PiiOf(const Payload& payload, Views& views) {
  Exposure& view = payload.is_outgoing() ? views.outgoing : views.incoming;
  APIMETA_ASSIGN_OR_RETURN(const Exposure::Sets inside, view.Inside(*payload.value.type));
  return inside.all | classifier_.ClassifyValue(payload.value).pii;
}

absl::StatusOr<PiiSet> Comparison::OldPii(const Payload& payload) { return PiiOf(payload, old_); }
absl::StatusOr<PiiSet> Comparison::NewPii(const Payload& payload) { return PiiOf(payload, new_); }

void Comparison::AddFinding(size_t root, Difference difference, Place old_place, Place new_place,
                            PiiSet exposed, uint32_t circumstances) {
  const std::string& call = findings_.CallOf(root);
  findings_.Add(root, "", differences_.Keep(std::move(difference)),
                {.id = call,
                 .old_place = old_place,
                 .new_place = new_place,
                 .scope = &call,
                 .circumstances = exposed == 0 ? 0 : circumstances},
                exposed);
}

uint32_t Comparison::CircumstancesOf(const discovery::Call& call, Span<Payload> payloads) {
  absl::flat_hash_set<uint32_t> digests;
  for (const Payload& payload : payloads) digests.insert(digests_.Of(*payload.value.type));
  return std::reduce(digests.begin(), digests.end(), call.NeedsLogin() ? 0U : 1U);
}

absl::Status Comparison::CompareData(size_t root, const Payload& before, const Payload& after) {
  return CompareBodies({root, Mode::kData}, before.value, after.value);
}

absl::Status Comparison::ComparePii(size_t root, const Payload* before, const Payload& after) {
  const Mode mode = after.is_outgoing() ? Mode::kOutgoingPii : Mode::kIncomingPii;
  if (after.is_body()) return CompareBodies({root, mode}, before->value, after.value);
  tasks_.push_back({root,
                    mode,
                    {.before = before ? before->value.type->object : nullptr,
                     .after = after.value.type->object,
                     .carrier = discovery::NameOf(after.carrier)}});
  return absl::OkStatus();
}

absl::Status Comparison::CompareBodies(const Task& root, const Field& before, const Field& after) {
  const Field was = {"", before.type, before.place}, is = {"", after.type, after.place};
  NoteClassification(root, was, is, classifier_.ClassifyValue(before),
                     classifier_.ClassifyValue(after));
  return CompareValues(root, was, is);
}

absl::Status Comparison::Run() {
  for (; !tasks_.empty(); tasks_.pop_front())
    APIMETA_RETURN_IF_ERROR(CompareRecords(tasks_.front()));
  return absl::OkStatus();
}

Subject Comparison::SubjectOf(const Task& task, const Field* before, const Field* after) const {
  if (task.records.before || task.records.after) return blame_.OfField(task.records, before, after);
  if (const std::string list(task.records.list); !list.empty())
    return {list, "", list, before->place, after->place};
  // The media types of a response share its place, and a change of all of them is one.
  return {.id = findings_.CallOf(task.spot), .old_place = before->place, .new_place = after->place};
}

void Comparison::Note(const Task& task, const Difference* difference, const Field* before,
                      const Field* after, PiiSet exposed) {
  if (task.mode != Mode::kData) {
    if (exposed == 0) return;
    // What would break an HTTP client is not judged.
    Difference harmless = *difference;
    harmless.is_breaking = false;
    difference = differences_.Keep(std::move(harmless));
  }
  Subject subject = SubjectOf(task, before, after);
  if (exposed != 0)
    subject.circumstances = digests_.Of(*after->type) + (task.mode == Mode::kIncomingPii ? 1 : 0);
  findings_.Add(task.spot, (after ? after : before)->name, difference, std::move(subject), exposed);
}

void Comparison::Link(const Task& outer, const Field& before, const Field& after,
                      const Variant& was, const Variant& is) {
  RecordPair records = {was.record, is.record};
  const bool is_one_class = was.declared && is.declared && !is.declared->component.empty() &&
                            was.declared->component == is.declared->component;
  if (outer.records.holder != nullptr && !is_one_class) {
    records.holder = outer.records.holder;
    records.way = CutText(absl::StrCat(outer.records.way, ".", after.name), kMaxNameBytes);
  } else if (blame_.AreDifferent(was.declared, is.declared)) {
    Subject holder = SubjectOf(outer, &before, &after);
    if (holder.class_name.empty()) holder.class_name = findings_.DatasetOf(outer.spot);
    const std::tuple key(holder.old_place.value, holder.new_place.value, holder.scope);
    records.holder = &holders_.try_emplace(key, std::move(holder)).first->second;
  }
  const auto [spot, is_new] =
      spots_.try_emplace({records.before, records.after, outer.mode, records.holder});
  if (!is_new) return findings_.AddWay(outer.spot, spot->second);
  spot->second = findings_.AddSpot(outer.spot, after.name);
  tasks_.push_back({spot->second, outer.mode, std::move(records)});
}

absl::Status Comparison::CompareRecords(const Task& task) {
  const Span<Field> old_fields = FieldsOf(task.records.before),
                    new_fields = FieldsOf(task.records.after);
  APIMETA_RETURN_IF_ERROR(budget_.CountRecords(old_fields.size() + new_fields.size()));
  const Exposure& view = new_.In(task.mode);
  // A header's name has no case.
  const auto key_of = [is_header = task.records.carrier == "header"](const Field& field) {
    return is_header ? absl::AsciiStrToLower(field.name) : std::string(field.name);
  };
  absl::flat_hash_map<std::string, const Field*> unpaired;
  unpaired.reserve(new_fields.size());
  for (const Field& field : new_fields) {
    if (view.Has(field)) unpaired[key_of(field)] = &field;
  }
  std::vector<Verdict> under_old_name;
  for (const Field& before : old_fields) {
    if (!view.Has(before)) continue;
    if (const auto after = unpaired.extract(key_of(before))) {
      APIMETA_RETURN_IF_ERROR(CompareValues(task, before, *after.mapped()));
      CompareClassifications(task, before, *after.mapped(), under_old_name);
    } else {
      Note(task, differences_.Keep({v1::CHANGE_KIND_FIELD_REMOVED, true, Describe(*before.type)}),
           &before, nullptr);
    }
  }
  for (const Field& field : new_fields) {
    if (!unpaired.contains(key_of(field))) continue;
    const Object& record = *task.records.after;
    APIMETA_RETURN_IF_ERROR(
        AddField(task, field, VerdictOn(field, record, classifier_.Classify(record)).pii));
  }
  return CompareFurtherKeys(task);
}

// `additionalProperties` beside `properties` counts as a field, declared at the record itself.
absl::Status Comparison::CompareFurtherKeys(const Task& task) {
  const Field before = FurtherKeysOf(task.records.before),
              after = FurtherKeysOf(task.records.after);
  if (before.type && after.type) {
    NoteClassification(task, before, after, classifier_.ClassifyValue(before),
                       classifier_.ClassifyValue(after));
    return CompareValues(task, before, after);
  }
  // Untyped further keys are what a record allows anyway.
  if (!IsUntyped(before.type)) {
    Note(task, differences_.Keep({v1::CHANGE_KIND_FIELD_REMOVED, true, Describe(*before.type)}),
         &before, nullptr);
  }
  if (IsUntyped(after.type)) return absl::OkStatus();
  return AddField(task, after, classifier_.ClassifyValue(after).pii);
}

absl::Status Comparison::AddField(const Task& task, const Field& added, PiiSet own_pii) {
  APIMETA_ASSIGN_OR_RETURN(const Exposure::Sets inside, new_.In(task.mode).Inside(*added.type));
  Note(task, differences_.Keep({v1::CHANGE_KIND_FIELD_ADDED, false, "", Describe(*added.type)}),
       nullptr, &added, inside.all | own_pii);
  return absl::OkStatus();
}

absl::Status Comparison::CompareValues(const Task& task, const Field& before, const Field& after) {
  APIMETA_ASSIGN_OR_RETURN(const Span<Variant> was, old_.In(task.mode).VariantsIn(*before.type));
  APIMETA_ASSIGN_OR_RETURN(const Span<Variant> is, new_.In(task.mode).VariantsIn(*after.type));
  bool is_retyped = false;
  for (const Difference* difference : differences_.Between(before, after)) {
    Exposure::Sets brought;
    if (difference->kind == v1::CHANGE_KIND_TYPE_CHANGED) {
      is_retyped = true;
      if (was.empty() || (discovery::IsExpandable(before) && !discovery::IsExpandable(after))) {
        APIMETA_ASSIGN_OR_RETURN(brought, new_.In(task.mode).Inside(*after.type));
      }
    }
    Note(task, difference, &before, &after, brought.all);
  }
  if (!was.empty() && !is.empty()) return CompareVariants(task, before, after, was, is);
  // A record that comes or goes with a new type is part of that change.
  if (is_retyped) return absl::OkStatus();
  for (const Variant& gone : was) Link(task, before, after, gone, {});
  for (const Variant& come : is) Link(task, before, after, {}, come);
  return absl::OkStatus();
}

absl::Status Comparison::CompareVariants(const Task& task, const Field& before, const Field& after,
                                         Span<Variant> was, Span<Variant> is) {
  if (was.size() == 1 && is.size() == 1) {
    CompareSelectors(task, after, was.front(), is.front());
    Link(task, before, after, was.front(), is.front());
    return absl::OkStatus();
  }
  // A named list of alternatives is a spot of its own, since any number of fields may hold it.
  const Type &old_list = InnermostOf(*before.type), &new_list = InnermostOf(*after.type);
  const bool is_named = !new_list.component.empty() && old_list.component == new_list.component &&
                        old_list.object && new_list.object;
  Task list = task;
  Field old_holder = before, new_holder = after;
  if (is_named) {
    const auto [spot, is_new] = lists_.try_emplace({old_list.object, new_list.object, task.mode});
    if (!is_new) {
      findings_.AddWay(task.spot, spot->second);
      return absl::OkStatus();
    }
    spot->second = findings_.AddSpot(task.spot, after.name);
    list = {spot->second, task.mode, {.list = new_list.component}};
    old_holder = {"", &old_list, old_list.object->place};
    new_holder = {"", &new_list, new_list.object->place};
  }

  const Pairing pairing = PairVariants(was, is);
  absl::flat_hash_set<std::string_view> kept;
  for (size_t i = 0; i < was.size(); ++i) {
    if (const size_t partner = pairing.OfOld(i); partner != Pairing::kNone) {
      CompareSelectors(list, new_holder, was[i], is[partner]);
      Link(list, old_holder, new_holder, was[i], is[partner]);
      continue;
    }
    for (const Variant& variant : kept.empty() ? is : Span<Variant>()) {
      for (const Field& field : variant.record->fields) kept.insert(field.name);
    }
    Note(list,
         differences_.Keep(
             {v1::CHANGE_KIND_ALTERNATIVE_REMOVED, HasOwnField(was[i], kept), LabelOf(was[i])}),
         &old_holder, &new_holder);
  }
  for (size_t i = 0; i < is.size(); ++i) {
    if (pairing.OfNew(i) != Pairing::kNone) continue;
    APIMETA_ASSIGN_OR_RETURN(const PiiSet exposed, new_.In(task.mode).Of(is[i].record));
    Note(list, differences_.Keep({v1::CHANGE_KIND_ALTERNATIVE_ADDED, true, "", LabelOf(is[i])}),
         &old_holder, &new_holder, exposed);
  }
  return absl::OkStatus();
}

void Comparison::CompareSelectors(const Task& task, const Field& holder, const Variant& was,
                                  const Variant& is) {
  if (task.mode != Mode::kData) return;
  const std::vector<std::string_view> old_values = SelectorsOf(was), new_values = SelectorsOf(is);
  if (old_values.empty() || new_values.empty() || old_values == new_values) return;
  const std::string name = LabelOf(is), field(is.choice->discriminator);
  findings_.Add(
      task.spot, holder.name, differences_.Keep(EnumChange(old_values, new_values)),
      {name, field, absl::StrCat(name, ".", field), was.declared->place, is.declared->place}, 0);
}

void Comparison::CompareClassifications(const Task& task, const Field& before, const Field& after,
                                        std::vector<Verdict>& under_old_name) {
  const Object &old_record = *task.records.before, &new_record = *task.records.after;
  const Verdict was = VerdictOn(before, old_record, classifier_.Classify(old_record));
  const Verdict is = VerdictOn(after, new_record, classifier_.Classify(new_record));
  if (was.classification == is.classification) return;
  // Renaming a component changes no data. But people in the place of a company are other data.
  const bool are_others =
      task.records.holder != nullptr || discovery::IsOtherThing(old_record, new_record);
  if (!are_others || is.pii == 0) {
    if (under_old_name.empty()) under_old_name = classifier_.ClassifyAs(new_record, old_record);
    if (VerdictOn(after, new_record, under_old_name).classification == was.classification) return;
  }
  NoteClassification(task, before, after, was, is);
}

void Comparison::NoteClassification(const Task& task, const Field& before, const Field& after,
                                    const Verdict& was, const Verdict& is) {
  if (was.classification == is.classification) return;
  Note(task,
       differences_.Keep({v1::CHANGE_KIND_CLASSIFICATION_CHANGED, false,
                          std::string(was.classification), std::string(is.classification)}),
       &before, &after, is.pii);
}

}  // namespace apimeta::diff
