#include "core/discovery/leads.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/spelling.h"
#include "core/discovery/description.h"
#include "core/discovery/key_name.h"
#include "core/discovery/rule.h"
#include "core/model/field_index.h"
#include "core/resource/key_fields.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

using Sign = Lead::Sign;

// A field that is called just one of these holds a value, and not the id of one.
constexpr std::string_view kValueNouns =
    "email title country language locale currency comment address location role category tag label "
    "url link image phone content region domain description color city timezone host path scope "
    "permission action query text keyword topic subject feature error warning report format size "
    "amount price balance date time day month year photo avatar icon logo summary password secret "
    "author gender industry position company organization department brand platform provider "
    "channel origin reason filter domain ip alias ref";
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
  if (key_word == "name") return nullptr;
  if (const Field* field = FindKeyField(*parent.record, key_word)) return field;
  // A "contactNumber" is a phone's.
  if (key_word == "number" && ListHas("contact phone mobile", NounOfCollection(parent)))
    return nullptr;
  if (const Field* field = FindKeyField(*parent.record, absl::StrCat(parent.path.noun, key_word)))
    return field;
  return (own.is_id() || own.key_word == "key") && KeyName(key_word).is_id() ? parent.key : nullptr;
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
  if (name.stem.size() > 1 && lead.sign == Sign::kName && !ListHas(kRoleWords, name.stem[0]) &&
      name.stem.From(0) != parent.path.noun) {
    return false;
  }
  const std::string_view noun = name.stem.back();
  const bool is_compound = name.stem.size() > 1 && name.stem.From(0) == parent.path.noun;
  const bool is_value = !is_compound && (ListHas(kValueNouns, noun) || ListHas(kVagueNouns, noun));
  if (value.kinds == kString) return !is_value || KeyName(parent.key->name).key_word == "code";
  return !ListHas("amount price balance size time day month year version status level position",
                  noun);
}

}  // namespace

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

const std::optional<Lead>& Leads::OfName(std::string_view field_name) {
  const auto [known, is_new] = by_name_.try_emplace(field_name);
  std::optional<Lead>& lead = known->second;
  if (!is_new) return lead;
  const KeyName name(field_name);
  const Words& stem = name.stem;
  if (stem.empty() || stem.From(0) == "external" ||
      (name.is_foreign() && !collections_.Knows(stem.From(0))))
    return lead;
  bool is_qualified = false;
  for (size_t first = 0; first < stem.size(); ++first) {
    const std::string_view noun = stem.From(first);
    if (const Namesakes* namesakes = collections_.Called(noun)) {
      if (is_qualified && ListHas(kVagueNouns, noun)) return lead;
      return lead = {.namesakes = namesakes, .key_word = name.key_word};
    }
    // A "payment_method" of an API that has those is none of its "methods".
    if (collections_.Knows(noun) && first + 1 < stem.size()) return lead;
    is_qualified |= !ListHas(kRoleWords, stem[first]);
  }
  if (stem.From(0) == "parent") return lead = {.sign = Sign::kParent, .key_word = name.key_word};
  const bool is_boss = ListHas("manager supervisor", stem.back()) || stem.From(0) == "reportsto";
  const Namesakes* people = is_boss ? collections_.Called("employee") : nullptr;
  if (people == nullptr && (is_boss || IsActor(stem))) people = collections_.OfPeople();
  if (people != nullptr)
    lead = {.namesakes = people, .sign = Sign::kRole, .key_word = name.key_word};
  return lead;
}

std::optional<Lead> Leads::OfScalar(const Object& record, const Field& field) {
  if (const std::optional<Lead>& lead = OfName(field.name)) {
    // Beside "horse_id", "horse" is its name.
    const bool is_label = lead->key_word.empty() && FindKeyField(record, NounOf(field.name) + "id");
    return is_label ? std::nullopt : lead;
  }
  const std::string_view phrase = RecordInDescription(field.type->description);
  if (phrase.empty()) return std::nullopt;
  const KeyName name(field.name);
  if (!name.is_id() || name.stem.empty() || name.is_foreign()) return std::nullopt;
  const Namesakes* named = collections_.Called(NounOf(phrase));
  if (named == nullptr) return std::nullopt;
  return Lead{.namesakes = named, .sign = Sign::kDescription, .key_word = name.key_word};
}

std::optional<Lead> Leads::OfEmbedded(const Field& field) {
  const Type& value = field.type->element();
  // JSON:API has `owner: {data: {id}}`.
  const Field* wrapper = FindField(value.object, "id") ? nullptr : FindField(value.object, "data");
  if (wrapper != nullptr && RecordOf(*wrapper->type) == nullptr) wrapper = nullptr;
  const Object* record = wrapper ? RecordOf(*wrapper->type) : value.object;

  const auto [known, is_new] = by_record_.try_emplace(record);
  if (is_new) known->second = collections_.OfKind(KindOf(*record));
  std::optional<Lead> lead = Lead{.namesakes = known->second, .sign = Sign::kComponent};
  // A field that is called just what a collection is outweighs the name of its class.
  const Namesakes* called = collections_.Called(NounOf(field.name));
  if (known->second == nullptr ||
      (called != nullptr && !std::ranges::count(*known->second, record, &Entity::record) &&
       called->front()->record != known->second->front()->record))
    lead = OfName(field.name);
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
    // One of many kinds of record has no one parent.
    if (value.object != nullptr && value.object->parts.size() > 2) continue;
    std::optional<Lead> lead = value.object != nullptr  ? OfEmbedded(field)
                               : KeyKindsOf(field) != 0 ? OfScalar(record, field)
                                                        : std::nullopt;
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
