#include "core/discovery/leads.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/discovery/description.h"
#include "core/discovery/key_name.h"
#include "core/discovery/resource_names.h"
#include "core/discovery/rule.h"
#include "core/model/field_index.h"
#include "core/resource/key_fields.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

using Sign = Lead::Sign;

constexpr std::string_view kActors =
    "creator owner author assignee modifier updater reporter requester reviewer approver submitter "
    "uploader inviter actor editor originator participant watcher follower collaborator "
    "speaker presenter moderator commenter mentor mentee reviewee invitee recruiter organizer "
    "interviewer instructor";
constexpr std::string_view kKeyLists = "ids include exclude included excluded";
// They hold links and paging, and not records.
constexpr std::string_view kAsides = "link meta paging pagination";

bool IsActor(const KeyName& name) {
  const Words& stem = name.stem;
  if (stem.back() == "by" && stem.size() > 1)
    return name.is_id() || ListHas(kActWords, stem[stem.size() - 2]);
  return ListHas(kActors, stem.back()) || ListHas("assignedto member", stem.From(0));
}

// Beside "horse_id", "horse" and "horse_code" only repeat it.
bool IsBesideItsId(const Object& record, const Field& field) {
  const KeyName name(field.name);
  const auto has = [&](std::string_view ending) {
    return FindKeyField(record, absl::StrCat(name.stem.From(0), ending)) != nullptr;
  };
  return !name.is_id() && (has("id") || has("idfk"));
}

// The field that holds the record proper, as in JSON:API's `owner: {data: {id}}`.
const Field* WrapperIn(const Object& record) {
  if (FindField(&record, "id") != nullptr) return nullptr;
  for (const std::string_view name : {"data", "entity", "node"}) {
    const Field* field = FindField(&record, name);
    if (field != nullptr && RecordOf(*field->type) != nullptr) return field;
  }
  return nullptr;
}

}  // namespace

Grounds GroundsOf(const Lead& lead) {
  switch (lead.sign) {
    case Sign::kComponent:
      return {0.85, "it holds the component that the parent's records are"};
    case Sign::kDescription:
      return {0.7, "its description calls it the id of such a record"};
    case Sign::kPattern:
      return {0.8, "its description gives the path of such a record"};
    case Sign::kOwnPart:
      return {0.7, "the parent is named after its dataset and after it"};
    case Sign::kHolder:
      return {0.6, "it is a list of keys, inside a field that is named after the parent"};
    case Sign::kPicked:
      return {0.6, "it is named after a path that picks a record by an id"};
    case Sign::kRole:
      return {0.6, "it is named after what a user does"};
    case Sign::kParent:
      return {0.6, "it is called a parent, and has the key's type"};
    case Sign::kName:
      break;
  }
  if (lead.embedded) return {0.75, "it is named after the parent, and has fields of its records"};
  if (lead.key_word.empty()) return {0.6, "it is called what the parent's records are"};
  return {0.8, "it is named after the parent's key"};
}

Kinds ReferringKindsOf(const Field& field) {
  const Type& value = field.type->element();
  if (!value.enum_values.empty()) return Words(field.name).size() > 1 ? value.kinds & kString : 0;
  const bool is_untyped = value.kinds == 0 || value.kinds == kAnything;
  return is_untyped && KeyName(field.name).is_id() ? kString | kInteger : KeyKindsOf(field);
}

bool IsTooWeakInside(const Lead& lead) {
  if (!lead.key_word.empty() || lead.field->type->element().object != nullptr ||
      absl::StrContains(lead.field->type->description, "code"))
    return false;
  if (lead.sign != Sign::kName) return true;
  const Words stem = KeyName(lead.field->name).stem;
  return stem.size() > 1 ? stem.From(0) != lead.namesakes->front()->subject
                         : ListHas(kValueNouns, stem.back());
}

std::optional<Lead> Leads::OfNoun(const KeyName& name) const {
  const Words& stem = name.stem;
  bool is_qualified = false;
  for (size_t first = 0; first < stem.size(); ++first) {
    const std::string_view noun = stem.From(first);
    if (const Namesakes* namesakes = collections_.Called(noun)) {
      if (is_qualified && ListHas(kVagueNouns, noun) && !(name.is_id() && IsRoleWord(stem[0])))
        break;
      return Lead{.namesakes = namesakes, .key_word = name.key_word};
    }
    // A "payment_method" of an API that has those is none of its "methods".
    if (collections_.Knows(noun) && first + 1 < stem.size()) break;
    // Nor is a "sub_district" one of its districts.
    if (stem[first] == "sub") break;
    is_qualified |= !IsRoleWord(stem[first]);
  }
  return std::nullopt;
}

std::optional<Lead> Leads::OfRole(const KeyName& name) const {
  const Words& stem = name.stem;
  if (stem.From(0) == "parent") return Lead{.sign = Sign::kParent, .key_word = name.key_word};
  const bool is_boss = ListHas("manager supervisor", stem.back()) || stem.From(0) == "reportsto";
  const Namesakes* people = is_boss ? collections_.Called("employee") : nullptr;
  if (people == nullptr && (is_boss || IsActor(name))) people = collections_.OfPeople();
  if (people == nullptr) return std::nullopt;
  return Lead{.namesakes = people, .sign = Sign::kRole, .key_word = name.key_word};
}

const std::optional<Lead>& Leads::OfName(std::string_view field_name) {
  const auto [known, is_new] = by_name_.try_emplace(field_name);
  std::optional<Lead>& lead = known->second;
  if (!is_new) return lead;
  const KeyName name(field_name);
  const Words& stem = name.stem;
  // A "request_id" is for the API's logs.
  if (stem.empty() || ListHas("external request", stem.From(0)) ||
      (name.is_foreign() && !collections_.Knows(stem.From(0))))
    return lead;
  lead = OfNoun(name);
  if (!lead) lead = OfRole(name);
  if (const Namesakes* picked = lead || !name.is_id() ? nullptr : collections_.Picked(stem.From(0)))
    lead = {.namesakes = picked, .sign = Sign::kPicked, .key_word = name.key_word};
  if (!lead && !name.key_word.empty() && name.key_word != "name" &&
      collections_.HasNameEndingIn(stem.From(0)))
    lead = {.sign = Sign::kOwnPart, .key_word = name.key_word};
  return lead;
}

const Namesakes* Leads::Described(const Field& field) const {
  const std::string record = RecordInDescription(field.type->description);
  if (record.empty()) return nullptr;
  // The "ID of the AdWords account" is another system's.
  const Words words = KeyName(record + "id").stem;
  size_t first = 0;
  while (first + 1 < words.size() && IsRoleWord(words[first])) ++first;
  return words.empty() ? nullptr : collections_.Called(words.From(first));
}

const Namesakes* Leads::OfPattern(const Field& field) const {
  const Namesakes* named = collections_.Called(NounInPattern(field.type->description));
  // An id is only the last part of a resource name.
  return named != nullptr && !KeyName(field.name).is_id() && ResourceNameOf(*named->front())
             ? named
             : nullptr;
}

std::optional<Lead> Leads::OfDescription(const Field& field) const {
  const Namesakes* named = Described(field);
  if (named == nullptr) return std::nullopt;
  const KeyName name(field.name);
  if (name.stem.empty() || name.is_foreign() || name.stem[0] == "external" ||
      (!name.is_id() && !name.key_word.empty())) {
    return std::nullopt;
  }
  return Lead{.namesakes = named, .sign = Sign::kDescription, .key_word = "id"};
}

std::optional<Lead> Leads::OfScalar(const Object& record, const Field& field) {
  if (field.type->kinds == kArray && ListHas(kKeyLists, field.name))
    return Lead{.sign = Sign::kHolder, .key_word = "id"};
  const std::optional<Lead>& named = OfName(field.name);
  if (named && IsBesideItsId(record, field)) return std::nullopt;
  if (const Namesakes* of_pattern = OfPattern(field))
    return Lead{.namesakes = of_pattern, .sign = Sign::kPattern, .key_word = "name"};
  const bool is_sure = named && (named->sign == Sign::kParent ||
                                 (named->sign == Sign::kName && !named->key_word.empty()));
  const std::optional<Lead> described = is_sure ? std::nullopt : OfDescription(field);
  return described ? described : named;
}

// The record's class says most, then the description of its id, then the field's name.
std::optional<Lead> Leads::OfHolder(const Field& field, const Object& record) {
  const auto [known, is_new] = by_record_.try_emplace(&record);
  if (is_new) known->second = collections_.OfRecord(record);
  if (const Namesakes* of_class = known->second) {
    // A field that is called just what a collection is outweighs the name of its class.
    const Namesakes* called = collections_.Called(NounOf(field.name));
    if (called == nullptr || std::ranges::count(*of_class, &record, &Entity::record) > 0 ||
        called->front()->record == of_class->front()->record)
      return Lead{.namesakes = of_class, .sign = Sign::kComponent};
  }
  const Field* id = FindKeyField(record, "id");
  if (const Namesakes* described = id == nullptr ? nullptr : Described(*id))
    return Lead{.namesakes = described, .sign = Sign::kDescription};
  if (const std::optional<Lead>& named = OfName(field.name); named && named->sign != Sign::kOwnPart)
    return named;
  // "customerRef" holds a customer, and so does a field of the class NestedCustomer.
  const Words words = WordsOfClass(field.name);
  if (const Namesakes* named = words.empty() ? nullptr : collections_.Called(words.From(0)))
    return Lead{.namesakes = named};
  const std::string kind = NounOfClass(record);
  if (const Namesakes* named = ListHas(kVagueNouns, kind) ? nullptr : collections_.Called(kind))
    return Lead{.namesakes = named, .sign = Sign::kComponent};
  return id == nullptr ? std::nullopt : std::optional(Lead{.sign = Sign::kOwnPart});
}

std::optional<Lead> Leads::OfEmbedded(const Field& field) {
  const Type& value = field.type->element();
  const Field* wrapper = WrapperIn(*value.object);
  const Object* record = wrapper ? RecordOf(*wrapper->type) : value.object;
  std::optional<Lead> lead = OfHolder(field, *record);
  if (!lead) return lead;
  lead->key_word = {};
  // Either the id or the whole record.
  if (value.kinds & kScalars) return lead;
  lead->embedded = record;
  lead->wrapper = wrapper;
  return lead;
}

const Leads::OfRecord& Leads::Of(const Object& record) {
  const auto [known, is_new] = of_records_.try_emplace(&record);
  OfRecord& found = known->second;
  if (!is_new) return found;
  for (const Field& field : record.fields) {
    const Type& value = field.type->element();
    std::optional<Lead> lead;
    if (value.object == nullptr) {
      if (ReferringKindsOf(field) != 0) lead = OfScalar(record, field);
    } else if (value.object->parts.size() <= 2) {
      // One of many kinds of record has no one parent.
      lead = OfEmbedded(field);
    }
    if (lead) {
      lead->field = &field;
      found.leads.push_back(*lead);
    }
    if (value.object != nullptr && !(value.kinds & kScalars) &&
        !ListHas(kAsides, NounOf(field.name)))
      found.inner.push_back(&field);
  }
  return found;
}

}  // namespace apimeta::discovery
