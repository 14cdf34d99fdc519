#include "core/discovery/join.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/spelling.h"
#include "core/discovery/key_name.h"
#include "core/discovery/likely_keys.h"
#include "core/discovery/resource_names.h"
#include "core/model/field_index.h"
#include "core/resource/key_fields.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

using Sign = Lead::Sign;

bool IsCalledId(const Field& key) { return KeyName(key.name).is_id(); }

bool IsUrl(const Type& value) {
  return value.kinds == kString && ListHas("uri url iri uri-reference iri-reference", value.format);
}

// Some APIs refer to a record by its URL, which the record has in a field of its own.
std::optional<Join> JoinByUrl(const Lead& lead, const Entity& parent) {
  Words words(lead.field->name);
  words.MakeLastSingular();
  const std::string_view noun = words.From(words.size() > 1 && IsRoleWord(words[0]) ? 1 : 0);
  const bool is_named =
      (noun == parent.subject || words.From(0) == parent.subject) && !ListHas(kValueNouns, noun);
  if (!is_named && lead.sign != Sign::kRole && lead.sign != Sign::kParent) return std::nullopt;
  for (const std::string_view name : {"@id", "url", "self"}) {
    const Field* own = FindField(parent.record, name);
    if (own != nullptr && own->type->kinds == kString)
      return Join{std::string(lead.field->name), own};
  }
  return std::nullopt;
}

std::optional<Join> JoinByResourceName(const Lead& lead, const Entity& parent) {
  const Field* to = ResourceNameOf(parent);
  if (to == nullptr) return std::nullopt;
  return Join{std::string(lead.field->name), to};
}

std::optional<Join> JoinOfEmbedded(const Lead& lead, const Entity& parent) {
  const Object& embedded = *lead.embedded;
  const Field* to = parent.key;
  const Field* from = FindField(&embedded, to->name);
  if (from == nullptr && IsCalledId(*to)) from = FindKeyField(embedded, "id");
  if (from == nullptr && IsCalledId(*to)) from = FindKeyField(embedded, parent.subject + "id");
  for (const std::string_view other : {"username", "login", "slug", "code", "key", "uuid"}) {
    if (from != nullptr && to != nullptr) break;
    from = FindKeyField(embedded, other);
    to = FindKeyField(*parent.record, other);
  }
  if (from == nullptr || to == nullptr) return std::nullopt;
  // Things of many kinds have a name.
  if (NounOf(to->name) == "name" && !HasSureKey(parent) && to != ResourceNameOf(parent))
    return std::nullopt;
  // And any link has a URI.
  if (to->name == "uri" && lead.sign != Sign::kComponent) return std::nullopt;
  constexpr size_t kFieldsOfStub = 3;
  const bool is_stub = lead.sign != Sign::kComponent && embedded.fields.size() <= kFieldsOfStub;
  if (!is_stub && !AreAlike(embedded, *parent.record)) return std::nullopt;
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
  if (const Field* field = FindKeyField(*parent.record, absl::StrCat(parent.subject, key_word)))
    return field;
  // A currency's id is its code.
  if (key_word == "code" && parent.key->type->kinds == kString &&
      ListHas("currency country language locale", parent.subject))
    return parent.key;
  return (own.is_id() || ListHas("key slug code name", own.key_word)) && KeyName(key_word).is_id()
             ? parent.key
             : nullptr;
}

// In its own description, or in that of its items.
bool MentionsId(const Field& field) {
  const auto mentions = [](std::string_view text) {
    return absl::StrContains(text, " ID") || absl::StrContains(text, " id ") ||
           absl::StrContains(text, " ids") || absl::StrContains(text, " identifier");
  };
  return mentions(field.type->description) || mentions(field.type->element().description);
}

// Whether the path only answers for a value that the caller has, as /postcodes/{postcode} does.
bool IsLookup(const Entity& parent, const Field& field) {
  const std::string_view parameter = parent.path.own_parameter;
  return !parameter.empty() &&
         (parent.is_list || !IsCalledId(*parent.key) || NounOf(parameter) == NounOf(field.name));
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
  if (MentionsId(*lead.field)) return true;
  if (IsLookup(parent, *lead.field)) return false;
  if (name.stem.size() == 1 && IsCalledId(*parent.key) &&
      (absl::StrContains(description, " name") || absl::StrContains(description, " type")))
    return false;
  // A word before it may make it another thing, unless it holds a list or a number.
  if (name.stem.size() > 1 && lead.sign == Sign::kName && !IsRoleWord(name.stem[0]) &&
      name.stem.From(0) != parent.subject && !is_plural &&
      (value.kinds != kInteger || name.stem.back().size() >= parent.subject.size()))
    return false;
  const std::string_view noun = name.stem.back();
  const bool is_compound = name.stem.size() > 1 && name.stem.From(0) == parent.subject;
  const bool is_value = !is_compound && (ListHas(kValueNouns, noun) || ListHas(kVagueNouns, noun));
  if (value.kinds == kString)
    return !is_value || (!IsCalledId(*parent.key) && !ListHas(kVagueNouns, noun));
  return !ListHas("amount price balance size time day month year version status level position",
                  noun);
}

// A list of tags or roles has their names, whatever their key is. Null for any other field.
const Field* NameOfListed(const Field& field, const Entity& parent) {
  const Type& value = field.type->element();
  const bool has_names = field.type->kinds == kArray && value.kinds == kString &&
                         value.format.empty() && !MentionsId(field) &&
                         ListHas("tag role label", NounOf(field.name));
  return has_names ? FindKeyField(*parent.record, "name") : nullptr;
}

// The parent's field that a field without a key word, such as "plan", stands for.
const Field* KeyOfBareNoun(const Lead& lead, const Entity& parent) {
  if (const Field* name = NameOfListed(*lead.field, parent)) return name;
  return BareNounHoldsKey(lead, parent) ? parent.key : nullptr;
}

}  // namespace

bool AreAlike(const Object& a, const Object& b) {
  const bool is_smaller = a.fields.size() < b.fields.size();
  const Object &less = is_smaller ? a : b, &more = is_smaller ? b : a;
  const Span<Field> sample =
      less.fields.first(std::min(less.fields.size(), FieldIndex::kWideObject));
  const size_t shared = std::ranges::count_if(
      sample, [&](const Field& field) { return FindField(&more, field.name); });
  return 2 * shared >= sample.size();
}

std::optional<Join> JoinOf(const Lead& lead, const Entity& parent) {
  if (lead.embedded != nullptr) return JoinOfEmbedded(lead, parent);
  if (lead.sign == Sign::kPattern) return JoinByResourceName(lead, parent);
  if (lead.key_word.empty() && IsUrl(lead.field->type->element())) return JoinByUrl(lead, parent);
  const Field* to =
      lead.key_word.empty() ? KeyOfBareNoun(lead, parent) : KeyCalled(lead.key_word, parent);
  if (to == nullptr) return std::nullopt;
  if (!lead.field->type->element().enum_values.empty() && to == ResourceNameOf(parent))
    return std::nullopt;
  // Documents are careless of whether an id is a number, but a UUID is none.
  const bool is_evident = KeyName(lead.key_word).is_id() || lead.key_word == "key";
  const bool has_uuid = lead.field->type->element().format == "uuid" || to->type->format == "uuid";
  if (!(ReferringKindsOf(*lead.field) & KeyKindsOf(*to)) && (!is_evident || has_uuid))
    return std::nullopt;
  return Join{std::string(lead.field->name), to};
}

}  // namespace apimeta::discovery
