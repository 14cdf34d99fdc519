#include "core/discovery/key_name.h"

#include <string>

namespace apimeta::discovery {
namespace {

constexpr std::string_view kIdWords = "id uuid guid uid sid gid pk fk idfk";
constexpr std::string_view kOtherKeyWords = "key code slug number name username ref identifier arn";
constexpr std::string_view kRoleWords =
    "parent default primary source target destination from to original previous next last latest "
    "current owner owning assigned related linked associated root main first new old child "
    "home away base preferred";
// They end as a role does, but name a kind of thing: a "messaging service" is not any service.
constexpr std::string_view kKindWords =
    "messaging marketing accounting tracking pricing routing mailing booking training meeting "
    "recording banking printing";
// An "id_user" is a user's id, but an "id_token" is no token's.
constexpr std::string_view kNoIdOf = "token type card document verification check str";
constexpr std::string_view kForeignWords =
    "external ext remote legacy third party provider vendor partner stripe paypal aws azure google "
    "salesforce";

}  // namespace

const std::string_view kVagueNouns =
    "type item list status code key value event request session group set state source result "
    "object entity resource record instance class kind method option data message field line "
    "rule setting config level token service version model unit number name note entry detail";

const std::string_view kValueNouns =
    "email title country language locale currency comment address location role category tag label "
    "url link image phone content region domain description color city timezone host path scope "
    "permission action query text keyword topic subject feature error warning report format size "
    "amount price balance date time day month year photo avatar icon logo summary password secret "
    "author gender industry position company organization department brand platform provider "
    "channel origin reason filter ip alias ref";

bool IsRoleWord(std::string_view word) {
  return ListHas(kRoleWords, word) || (word.size() > 4 && word.ends_with("ed")) ||
         (word.size() > 5 && word.ends_with("ing") && !ListHas(kKindWords, word));
}

KeyName::KeyName(std::string_view name) : stem(name, Words::kDropNumbers) {
  stem.MakeLastSingular();
  if (stem.empty()) return;
  if (stem.size() > 2 && ListHas("array list", stem.back()) &&
      ListHas("id ids", stem[stem.size() - 2])) {
    stem.DropLast();
    stem.MakeLastSingular();
  }
  // Dynamics writes "_ownerid_value".
  if (stem.size() > 1 && name.starts_with('_') && stem.back() == "value") stem.DropLast();
  key_word = FindInList(kIdWords, stem.back());
  if (key_word.empty()) key_word = FindInList(kOtherKeyWords, stem.back());
  if (!key_word.empty()) {
    stem.DropLast();
    // "teamAId" and "teamBId" are teams'.
    if (stem.size() > 1 && ListHas("a b", stem.back())) stem.DropLast();
  } else if (stem.size() > 1 && stem[0] == "id" && !ListHas(kNoIdOf, stem[1])) {
    key_word = "id";
    stem = Words(name.substr(name.find_first_of("dD") + 1), Words::kDropNumbers);
  } else if (const std::string word(stem.back()); stem.size() == 1 && word.ends_with("id")) {
    key_word = "id";
    stem = Words(word.substr(0, word.size() - 2));
  } else if (stem.size() == 1 && word.ends_with("key")) {
    key_word = "key";
    stem = Words(word.substr(0, word.size() - 3));
  }
  stem.MakeLastSingular();
}

bool KeyName::is_id() const { return ListHas(kIdWords, key_word); }

bool KeyName::is_foreign() const {
  for (size_t i = 0; i + 1 < stem.size(); ++i) {
    if (ListHas(kForeignWords, stem[i])) return true;
  }
  return false;
}

}  // namespace apimeta::discovery
