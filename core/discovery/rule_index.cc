#include "core/discovery/rule_index.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "core/discovery/words.h"

namespace apimeta::discovery {
namespace {

constexpr size_t kLongestName = 4;
constexpr size_t kMostWords = 16;
// In a name with no word breaks, a shorter ending is too often an accident, as in "capacity".
constexpr size_t kShortestSureEnding = 5;
constexpr size_t kShortestEnding = 4;
constexpr size_t kLongestCompound = 32;

}  // namespace

RuleIndex::RuleIndex(std::span<const Rule> rules) {
  for (const Rule& rule : rules) {
    for (const std::string_view name : absl::StrSplit(rule.names, ' ', absl::SkipEmpty()))
      by_name_[name].push_back(&rule);
    for (const std::string_view format : absl::StrSplit(rule.formats, ' ', absl::SkipEmpty()))
      by_format_.try_emplace(format, &rule);
  }
}

const Rule* RuleIndex::MatchFormat(std::string_view format) const {
  const auto found = format.empty() ? by_format_.end() : by_format_.find(format);
  return found == by_format_.end() ? nullptr : found->second;
}

void RuleIndex::Add(std::string_view ending, std::span<const std::string> before,
                    bool needs_context, std::vector<NameMatch>& matches) const {
  const auto found = by_name_.find(ending);
  if (found == by_name_.end()) return;
  for (const Rule* rule : found->second) {
    if (needs_context && rule->contexts.empty()) continue;
    NameMatch& match = matches.emplace_back(rule, found->first);
    for (const std::string& word : before) match.qualifiers.push_back(Singular(word));
  }
}

std::vector<NameMatch> RuleIndex::MatchName(std::string_view field_name) const {
  std::vector<NameMatch> matches;
  if (by_name_.empty()) return matches;
  std::vector<std::string> words = WordsOf(field_name);
  std::erase_if(words, [](const std::string& word) { return absl::ascii_isdigit(word.front()); });
  if (words.size() > kMostWords) return matches;
  for (; !words.empty(); words.pop_back()) {
    words.back() = Singular(words.back());
    for (size_t first = words.size() - std::min(words.size(), kLongestName); first < words.size();
         ++first) {
      std::string ending;
      for (size_t i = first; i < words.size(); ++i) ending += words[i];
      Add(ending, std::span(words).first(first), false, matches);
    }
    if (!matches.empty() || words.size() == 1 || !ListHas(kFillerWords, words.back())) break;
  }
  if (!matches.empty() || words.size() != 1 || words[0].size() > kLongestCompound) return matches;
  const std::string_view compound = words[0];
  for (size_t start = 1; start + kShortestEnding <= compound.size(); ++start) {
    if (!by_name_.contains(compound.substr(start))) continue;
    const std::string before[] = {std::string(compound.substr(0, start))};
    Add(compound.substr(start), before, compound.size() - start < kShortestSureEnding, matches);
  }
  return matches;
}

}  // namespace apimeta::discovery
