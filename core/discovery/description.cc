#include "core/discovery/description.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/discovery/rule.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

constexpr size_t kMostBytes = 100;
constexpr size_t kLongestLead = 32;
constexpr int kMostWordsBeforeNoun = 5;
constexpr std::string_view kNouns[] = {
    "name",     "number", "address",   "key",     "token",       "code",     "password",
    "username", "email",  "addresses", "numbers", "names",       "emails",   "e-mail",
    "e-mails",  "phone",  "telephone", "iban",    "bic",         "plate",    "secret",
    "surname",  "birth",  "birthday",  "gender",  "nationality", "postcode", "street",
    "msisdn",   "ip",     "imei",      "bicfi",   "zipcode",     "salary",   "avatar"};
constexpr size_t kMostWordsBeforeId = 8;
constexpr std::string_view kIdNouns =
    "id ids identifier identifiers identifies sid uuid uuids guid";
// Any other word before "ID of the ..." makes it another kind of id.
constexpr std::string_view kBeforeId =
    "the a an unique uniquely of optional numeric slug that is internal public distinct containing";
constexpr std::string_view kPhraseEnds =
    "of for in to with that which who used as from on if when by at is was where whether "
    "associated assigned provided";
constexpr std::string_view kAfterNoun =
    "set sent made paid held sold bought whose whom you your we it they these into under within "
    "responsible currently";

struct Word {
  std::string_view text;
  bool ends_clause = false;
};

Word TakeWord(std::string_view& text) {
  const size_t end =
      std::ranges::find_if(text, [](char c) { return c == ' ' || c == '\n' || c == '<'; }) -
      text.begin();
  Word word = {text.substr(0, end), end == text.size() || text[end] != ' '};
  text.remove_prefix(std::min(end + 1, text.size()));
  word.text = absl::StripSuffix(absl::StripSuffix(word.text, "(s)"), "(es)");
  for (; !word.text.empty() && !absl::ascii_isalnum(word.text.back()); word.text.remove_suffix(1)) {
    word.ends_clause = true;
  }
  word.ends_clause |= text.starts_with('(');
  return word;
}

bool IsNoun(std::string_view word) {
  return std::ranges::any_of(kNouns, [&](std::string_view noun) {
    return word.size() == noun.size() && absl::EqualsIgnoreCase(word, noun);
  });
}

bool EndsPhrase(std::string_view word) { return ListHas(kPhraseEnds, absl::AsciiStrToLower(word)); }

bool IsParticiple(std::string_view word) {
  return word.size() > 4 && (word.ends_with("ing") || word.ends_with("ed"));
}

// A participle qualifies the noun after it, and ends the one before it.
bool EndsNoun(std::string_view word, bool is_after_noun) {
  return ListHas(kPhraseEnds, word) || ListHas("the a an this s or and optional unique", word) ||
         (is_after_noun && (ListHas(kAfterNoun, word) || IsParticiple(word)));
}

// As in "the person calling", and unlike in "the customer managed key". `rest` follows `word`.
bool IsWhatOneDoes(const Word& word, std::string_view rest) {
  if (!IsParticiple(word.text)) return false;
  const std::string_view next = TakeWord(rest).text;
  return word.ends_clause || EndsPhrase(next) || ListHas("the a an this up", next) ||
         IsParticiple(next);
}

// Whose the thing is: the last word of the phrase that starts `text`. Whatever "who" follows is a
// person.
std::string_view OwnerIn(std::string_view text) {
  Word last;
  while (!last.ends_clause) {
    const Word word = TakeWord(text);
    if (word.text == "who") return "person";
    // "The team the user joined".
    if (EndsPhrase(word.text) || (word.text == "the" && !last.text.empty())) break;
    if (ListHas(kPeopleWords, last.text) && IsWhatOneDoes(word, text)) break;
    last = word;
  }
  return last.text;
}

// Generators and house styles start every description alike.
std::string_view WithoutPreamble(std::string_view description) {
  constexpr std::string_view kPreambles[] = {
      "Optional. ", "Required. ", "Output only. ", "Immutable. ", "<p>",       "Gets or sets ",
      "Gets ",      "This is ",   "Specifies ",    "Represents ", "Contains ", "Provides "};
  for (const std::string_view preamble : kPreambles) absl::ConsumePrefix(&description, preamble);
  return description;
}

// "The ID of the user who wrote it".
std::string NounAfter(const Words& words, size_t id) {
  size_t first = id + 1;
  while (first < words.size() && ListHas("of for the a an this", words[first])) ++first;
  size_t end = first;
  while (end < words.size() && !EndsNoun(words[end], end > first)) ++end;
  // "The ID of the user's folder".
  if (end < words.size() && words[end] == "s") return "";
  if (end > first + 1 && ListHas("object record resource entity", words[end - 1])) --end;
  return words.Spaced(first, end);
}

// "A list of user IDs".
std::string NounBefore(const Words& words, size_t id) {
  size_t end = id;
  while (end > 0 && ListHas("unique s", words[end - 1])) --end;
  size_t first = end;
  while (first > 0 && !EndsNoun(words[first - 1], false)) --first;
  return words.Spaced(first, end);
}

}  // namespace

std::string NameInDescription(std::string_view description) {
  description = WithoutPreamble(description.substr(0, kMostBytes));
  // "A list of phone numbers" is about phone numbers.
  if (const size_t of = description.substr(0, kLongestLead).find(" of ");
      of != std::string_view::npos) {
    const std::string_view lead = description.substr(0, of);
    if (absl::EndsWithIgnoreCase(lead, "list") || absl::EndsWithIgnoreCase(lead, "array"))
      description.remove_prefix(of + 4);
  }
  // Most descriptions stop here, without the cost of looking at their grammar.
  std::string_view rest = description;
  Word word = TakeWord(rest);
  for (int i = 0; !IsNoun(word.text); ++i, word = TakeWord(rest)) {
    if (word.ends_clause || i == kMostWordsBeforeNoun) return "";
  }
  std::string name;
  // "Email addresses".
  if (std::string_view after = rest; !word.ends_clause && IsNoun(TakeWord(after).text))
    word = TakeWord(rest);
  if (!word.ends_clause) {
    const std::string_view next = TakeWord(rest).text;
    // "The IP address the user came from", but not "Email the user".
    const bool starts_clause = ListHas("the this", next) && word.text.data() != description.data();
    if (!EndsPhrase(next) && !starts_clause) return "";
    if (next == "of") name = OwnerIn(rest);
  }
  for (rest = description; rest.data() <= word.text.data();) {
    const std::string_view part = TakeWord(rest).text;
    if (EndsPhrase(part)) return "";
    if (ListHas("The the A a An an", part)) continue;
    absl::StrAppend(&name, name.empty() ? "" : " ",
                    absl::StripSuffix(absl::StripSuffix(part, "'s"), "\u2019s"));
  }
  return name;
}

std::string RecordInDescription(std::string_view description) {
  description = WithoutPreamble(description.substr(0, kMostBytes));
  description = description.substr(0, std::min(description.find(". "), description.find("](")));
  if (!absl::StrContains(description, "ID") && !absl::StrContains(description, "Id") &&
      !absl::StrContains(description, " id") && !absl::StrContains(description, "`id") &&
      !absl::StrContains(description, "_id") && !absl::StrContains(description, "uid") &&
      !description.starts_with("id")) {
    return "";
  }
  const Words words(description);
  size_t id = 0;
  while (id < words.size() && !ListHas(kIdNouns, words[id])) {
    if (id == kMostWordsBeforeId) return "";
    ++id;
  }
  if (id == words.size()) return "";
  const bool has_object =
      id + 1 < words.size() && (words[id] == "identifies" || ListHas("of for", words[id + 1]));
  if (has_object && (id == 0 || ListHas(kBeforeId, words[id - 1]))) return NounAfter(words, id);
  // "The bank's identifier for the transfer" is neither's.
  return has_object && words[id - 1] == "s" ? "" : NounBefore(words, id);
}

}  // namespace apimeta::discovery
