#include "core/discovery/leads.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/spelling.h"
#include "core/discovery/description.h"
#include "core/discovery/key_name.h"
#include "core/discovery/likely_keys.h"
#include "core/discovery/rule.h"
#include "core/model/field_index.h"
#include "core/resource/key_fields.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

using Sign = Lead::Sign;

constexpr std::string_view kActors =
    "creator owner author assignee modifier updater reporter requester reviewer approver submitter "
    "uploader inviter actor editor originator participant watcher follower collaborator";
// They hold links and paging, and not records.
constexpr std::string_view kAsides = "link meta paging pagination";

bool IsActor(const Words& stem) {
  const size_t size = stem.size();
  return ListHas(kActors, stem.back()) || ListHas("assignedto member", stem.From(0)) ||
         (size > 1 && stem.back() == "by" && ListHas(kActWords, stem[size - 2]));
}

bool IsCalledId(const Field& key) { return KeyName(key.name).is_id(); }

// The field that holds the record proper, as in JSON:API's `owner: {data: {id}}`.
const Field* WrapperIn(const Object& record) {
  if (FindField(&record, "id") != nullptr) return nullptr;
  for (const std::string_view name : {"data", "entity", "node"}) {
    const Field* field = FindField(&record, name);
    if (field != nullptr && RecordOf(*field->type) != nullptr) return field;
  }
  return nullptr;
}

bool IsUrl(const Type& value) {
  return value.kinds == kString && ListHas("uri url iri uri-reference iri-reference", value.format);
}

// Some APIs refer to a record by its URL, which the record has in a field of its own.
std::optional<Join> JoinByUrl(const Lead& lead, const Entity& parent) {
  const std::string noun = NounOf(lead.field->name);
  const bool is_named = noun == parent.path.noun && !ListHas(kValueNouns, noun);
  if (!is_named && lead.sign != Sign::kRole) return std::nullopt;
  for (const std::string_view name : {"@id", "url", "self"}) {
    const Field* own = FindField(parent.record, name);
    if (own != nullptr && own->type->kinds == kString)
      return Join{std::string(lead.field->name), own};
  }
  return std::nullopt;
}

std::optional<Join> JoinOfEmbedded(const Lead& lead, const Entity& parent) {
  const Object& embedded = *lead.embedded;
  const Field* to = parent.key;
  const Field* from = FindField(&embedded, to->name);
  if (from == nullptr && IsCalledId(*to)) from = FindKeyField(embedded, "id");
  if (from == nullptr && IsCalledId(*to)) from = FindKeyField(embedded, parent.path.noun + "id");
  for (const std::string_view other : {"username", "login", "slug", "code"}) {
    if (from != nullptr && to != nullptr) break;
    from = FindKeyField(embedded, other);
    to = FindKeyField(*parent.record, other);
  }
  if (from == nullptr || to == nullptr) return std::nullopt;
  // Things of many kinds have a name.
  if (NounOf(to->name) == "name" && parent.key_score <= kLikelyKeyScore) return std::nullopt;
  constexpr size_t kFieldsOfStub = 3;
  const bool is_stub = lead.sign == Sign::kName && embedded.fields.size() <= kFieldsOfStub;
  if (!is_stub && Overlap(embedded, *parent.record) < 0.5) return std::nullopt;
  return Join{absl::StrCat(lead.field->name, ".", lead.wrapper ? lead.wrapper->name : "",
                           lead.wrapper ? "." : "", from->name),
              to};
}

// The parent's field that a name with this key word stands for.
const Field* KeyCalled(std::string_view key_word, const Entity& parent) {
  const KeyName own(parent.key->name);
  if (own.key_word == key_word || key_word == "ref" || key_word == "identifier") return parent.key;
  // A record's name is repeated for people to read.
  if (key_word == "name") return own.key_word == "username" ? parent.key : nullptr;
  if (const Field* field = FindKeyField(*parent.record, key_word)) return field;
  // A "contactNumber" is a phone's.
  if (key_word == "number" && ListHas("contact phone mobile", NounOfCollection(parent)))
    return nullptr;
  if (const Field* field = FindKeyField(*parent.record, absl::StrCat(parent.path.noun, key_word)))
    return field;
  // A currency's id is its code.
  if (key_word == "code" && parent.key->type->kinds == kString &&
      ListHas("currency country language locale", parent.path.noun))
    return parent.key;
  return (own.is_id() || ListHas("key slug code name", own.key_word)) && KeyName(key_word).is_id()
             ? parent.key
             : nullptr;
}

// Whether "plan" holds the key of a plan, rather than its name or its text.
bool BareNounHoldsKey(const Lead& lead, const Entity& parent) {
  const Type& value = lead.field->type->element();
  const std::string_view description = lead.field->type->description;
  if (value.object != nullptr || description.starts_with("ID of ")) return true;
  // A "tax" with decimals is an amount.
  if (value.kinds == kNumber && parent.key->type->kinds != kNumber) return false;
  if (!value.format.empty() && value.kinds == kString) return value.format == "uuid";
  const KeyName name(lead.field->name);
  const bool is_plural = NounOf(lead.field->name) != Squeezed(lead.field->name);
  // "comments" is a count, and "open_issues" too.
  if (is_plural != (lead.field->type->kinds == kArray)) return false;
  if (absl::StrContains(description, " ID") || absl::StrContains(description, " id ")) return true;
  if (name.stem.size() > 1 && lead.sign == Sign::kName && !IsRoleWord(name.stem[0]) &&
      name.stem.From(0) != parent.path.noun) {
    return false;
  }
  const std::string_view noun = name.stem.back();
  const bool is_compound = name.stem.size() > 1 && name.stem.From(0) == parent.path.noun;
  const bool is_value = !is_compound && (ListHas(kValueNouns, noun) || ListHas(kVagueNouns, noun));
  if (value.kinds == kString)
    return !is_value || (!IsCalledId(*parent.key) && !ListHas(kVagueNouns, noun));
  return !ListHas("amount price balance size time day month year version status level position",
                  noun);
}

}  // namespace

std::pair<double, const char*> GroundsOf(const Lead& lead) {
  switch (lead.sign) {
    case Sign::kComponent:
      return {0.85, "it holds the component that the parent's records are"};
    case Sign::kDescription:
      return {0.7, "its description calls it the id of such a record"};
    case Sign::kOwnPart:
      return {0.7, "the parent is named after its dataset and after it"};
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

bool IsTooWeakInside(const Lead& lead) {
  if (lead.sign == Sign::kDescription) return true;
  if (!lead.key_word.empty() || lead.field->type->element().object != nullptr) return false;
  const KeyName name(lead.field->name);
  return lead.sign == Sign::kRole || name.stem.size() > 1 || ListHas(kValueNouns, name.stem.back());
}

double Overlap(const Object& a, const Object& b) {
  const bool is_smaller = a.fields.size() < b.fields.size();
  const Object &less = is_smaller ? a : b, &more = is_smaller ? b : a;
  const Span<Field> sample =
      less.fields.first(std::min(less.fields.size(), FieldIndex::kWideObject));
  const double shared = std::ranges::count_if(
      sample, [&](const Field& field) { return FindField(&more, field.name); });
  return shared / sample.size();
}

std::optional<Join> JoinOf(const Lead& lead, const Entity& parent) {
  if (lead.embedded != nullptr) return JoinOfEmbedded(lead, parent);
  if (lead.key_word.empty() && IsUrl(lead.field->type->element())) return JoinByUrl(lead, parent);
  const Field* to = parent.key;
  if (!lead.key_word.empty()) {
    to = KeyCalled(lead.key_word, parent);
  } else if (!BareNounHoldsKey(lead, parent)) {
    return std::nullopt;
  }
  if (to == nullptr) return std::nullopt;
  // Documents are careless of whether an id is a number, but a UUID is none.
  const bool is_evident = KeyName(lead.key_word).is_id() || lead.key_word == "key";
  const bool has_uuid = lead.field->type->element().format == "uuid" || to->type->format == "uuid";
  if (!(KeyKindsOf(*lead.field) & KeyKindsOf(*to)) && (!is_evident || has_uuid))
    return std::nullopt;
  return Join{std::string(lead.field->name), to};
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
  if (people == nullptr && (is_boss || IsActor(stem))) people = collections_.OfPeople();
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
  if (!lead && !name.key_word.empty() && name.key_word != "name")
    lead = {.sign = Sign::kOwnPart, .key_word = name.key_word};
  return lead;
}

std::optional<Lead> Leads::OfDescription(const Field& field) const {
  const std::string record = RecordInDescription(field.type->description);
  if (record.empty()) return std::nullopt;
  const KeyName name(field.name);
  if (name.stem.empty() || name.is_foreign() || name.stem[0] == "external" ||
      (!name.is_id() && !name.key_word.empty())) {
    return std::nullopt;
  }
  // The "ID of the AdWords account" is another system's.
  const Words words = KeyName(record + "id").stem;
  size_t first = 0;
  while (first + 1 < words.size() && IsRoleWord(words[first])) ++first;
  const Namesakes* named = words.empty() ? nullptr : collections_.Called(words.From(first));
  if (named == nullptr) return std::nullopt;
  return Lead{.namesakes = named, .sign = Sign::kDescription, .key_word = "id"};
}

std::optional<Lead> Leads::OfScalar(const Object& record, const Field& field) {
  const std::optional<Lead>& named = OfName(field.name);
  // Beside "horse_id", "horse" is its name.
  if (named && named->key_word.empty() && FindKeyField(record, NounOf(field.name) + "id"))
    return std::nullopt;
  const bool is_sure = named && (named->sign == Sign::kParent ||
                                 (named->sign == Sign::kName && !named->key_word.empty()));
  const std::optional<Lead> described = is_sure ? std::nullopt : OfDescription(field);
  return described ? described : named;
}

std::optional<Lead> Leads::OfEmbedded(const Field& field) {
  const Type& value = field.type->element();
  const Field* wrapper = WrapperIn(*value.object);
  const Object* record = wrapper ? RecordOf(*wrapper->type) : value.object;

  const auto [known, is_new] = by_record_.try_emplace(record);
  if (is_new) known->second = collections_.OfRecord(*record);
  std::optional<Lead> lead = Lead{.namesakes = known->second, .sign = Sign::kComponent};
  // A field that is called just what a collection is outweighs the name of its class.
  const Namesakes* called = collections_.Called(NounOf(field.name));
  if (known->second == nullptr ||
      (called != nullptr && !std::ranges::count(*known->second, record, &Entity::record) &&
       called->front()->record != known->second->front()->record))
    lead = OfName(field.name);
  if (lead && lead->sign == Sign::kOwnPart) lead.reset();
  if (!lead && Words(field.name).size() > 1) {
    if (const Namesakes* named = collections_.Called(WordsOfClass(field.name).From(0)))
      lead = Lead{.namesakes = named};
  }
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
      if (KeyKindsOf(field) != 0) lead = OfScalar(record, field);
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
