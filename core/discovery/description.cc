#include "core/discovery/description.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

constexpr size_t kMostBytes = 100;
constexpr size_t kLongestLead = 32;
constexpr int kMostWordsBeforeNoun = 5;
constexpr std::string_view kNouns[] = {"name",    "number",   "address",  "key",   "token",
                                       "code",    "password", "username", "email", "addresses",
                                       "numbers", "names",    "emails"};
constexpr std::string_view kIdNouns[] = {"id", "ids", "identifier", "sid", "uuid", "guid"};
constexpr std::string_view kPhraseEnds =
    "of for in to with that which who used as from on if when by at is was where whether "
    "associated assigned provided";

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

// The last word of the phrase that starts `text`.
std::string_view LastOfPhrase(std::string_view text) {
  Word last;
  while (!last.ends_clause) {
    const Word word = TakeWord(text);
    if (EndsPhrase(word.text)) break;
    last = word;
  }
  return last.text;
}

}  // namespace

std::string NameInDescription(std::string_view description) {
  description = description.substr(0, kMostBytes);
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
    if (!EndsPhrase(next)) return "";
    if (next == "of") name = LastOfPhrase(rest);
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

std::string_view RecordInDescription(std::string_view description) {
  std::string_view rest = description.substr(0, kMostBytes);
  const auto is_id = [](std::string_view word) {
    return std::ranges::any_of(
        kIdNouns, [&](std::string_view id) { return absl::EqualsIgnoreCase(word, id); });
  };
  Word word = TakeWord(rest);
  for (int i = 0; !is_id(word.text); ++i, word = TakeWord(rest)) {
    if (word.ends_clause || i == 2) return "";
  }
  if (word.ends_clause || !ListHas("of for", TakeWord(rest).text)) return "";
  for (const std::string_view article : {"the ", "a ", "an "}) absl::ConsumePrefix(&rest, article);
  const std::string_view last = LastOfPhrase(rest);
  return last.empty() ? "" : rest.substr(0, last.data() + last.size() - rest.data());
}

}  // namespace apimeta::discovery
