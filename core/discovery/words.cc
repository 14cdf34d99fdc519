#include "core/discovery/words.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace apimeta::discovery {
namespace {

bool IsLetter(char c) { return absl::ascii_isalpha(c) || (c & 0x80); }

bool StartsWord(std::string_view name, size_t i) {
  if (IsLetter(name[i]) != IsLetter(name[i - 1])) return true;
  if (!absl::ascii_isupper(name[i])) return false;
  if (!absl::ascii_isupper(name[i - 1])) return true;
  // The last capital of a run starts a word, unless it only takes a plural's "s", or a "v6".
  const std::string_view next = name.substr(i + 1, 2);
  if (next.empty() || !absl::ascii_islower(next[0])) return false;
  return (next[0] != 's' && next[0] != 'v') || (next.size() == 2 && absl::ascii_islower(next[1]));
}

}  // namespace

std::vector<std::string> WordsOf(std::string_view name) {
  std::vector<std::string> words;
  bool in_word = false;
  for (size_t i = 0; i < name.size(); ++i) {
    const bool is_part = IsLetter(name[i]) || absl::ascii_isdigit(name[i]);
    if (is_part && (!in_word || StartsWord(name, i))) words.emplace_back();
    if (is_part) words.back() += absl::ascii_tolower(name[i]);
    in_word = is_part;
  }
  return words;
}

std::string Singular(std::string_view word) {
  if (word == "people") return "person";
  const auto less = [&](size_t letters) {
    return std::string(word.substr(0, word.size() - letters));
  };
  if (word.size() < 3 || !word.ends_with('s') || word.ends_with("ss") || word.ends_with("us") ||
      word == "alias")
    return less(0);
  if (word.ends_with("ies") && word.size() > 4) return less(3) + "y";
  for (const std::string_view ending : {"sses", "ches", "shes", "xes", "tuses", "iases"}) {
    if (word.ends_with(ending)) return less(2);
  }
  return less(1);
}

std::string NounOf(std::string_view name) {
  std::vector<std::string> words = WordsOf(name);
  if (!words.empty()) words.back() = Singular(words.back());
  return absl::StrJoin(words, "");
}

bool ListHas(std::string_view list, std::string_view word) {
  for (size_t at = word.empty() ? std::string_view::npos : list.find(word);
       at != std::string_view::npos; at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

}  // namespace apimeta::discovery
