#include "core/starlake/table_names.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"

namespace apimeta::starlake {
namespace {

// A file under a fallback name may be one that its user made for something else.
constexpr double kLeastLikeness = 0.5;
// Numbers are looked for until this many in a row have no file.
constexpr int kLongestGap = 8;

struct Match {
  double likeness;
  size_t table;
  std::string name;
};

using Files = std::vector<std::pair<std::string, Traits>>;

// The files that are called `stem`, with or without a number, and that no path wants by name.
absl::StatusOr<Files> FilesFrom(const std::string& stem, TraitsOfFile file,
                                const UniqueNames& names) {
  Files files;
  for (int number = 1, last = 1; number <= last + kLongestGap; ++number) {
    std::string name = number == 1 ? stem : absl::StrCat(stem, "_", number);
    if (names.Has(name)) continue;
    APIMETA_ASSIGN_OR_RETURN(Traits traits, file(name));
    if (traits.empty()) continue;
    files.emplace_back(std::move(name), std::move(traits));
    last = number;
  }
  return files;
}

// The best first.
absl::StatusOr<std::vector<Match>> MatchFiles(const std::string& wanted,
                                              const std::vector<std::string>& fallbacks,
                                              TraitsOfTable table, TraitsOfFile file,
                                              const UniqueNames& names) {
  std::vector<Match> matches;
  std::map<std::string, Files> by_fallback;
  for (const std::string& fallback : std::set(fallbacks.begin(), fallbacks.end())) {
    APIMETA_ASSIGN_OR_RETURN(by_fallback[fallback], FilesFrom(fallback, file, names));
  }
  if (fallbacks.size() == 1 && by_fallback.begin()->second.empty()) return matches;
  APIMETA_ASSIGN_OR_RETURN(const Traits plain, file(wanted));
  for (size_t i = 0; i < fallbacks.size(); ++i) {
    const Files& files = by_fallback[fallbacks[i]];
    if (plain.empty() && files.empty()) continue;
    APIMETA_ASSIGN_OR_RETURN(const Traits traits, table(i));
    if (!plain.empty()) matches.push_back({Likeness(traits, plain), i, wanted});
    for (const auto& [name, existing] : files) {
      const double likeness = Likeness(traits, existing);
      if (likeness >= kLeastLikeness) matches.push_back({likeness, i, name});
    }
  }
  std::ranges::stable_sort(matches, std::greater(), &Match::likeness);
  return matches;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> NameTables(const std::string& wanted,
                                                    const std::vector<std::string>& fallbacks,
                                                    TraitsOfTable table, TraitsOfFile file,
                                                    UniqueNames& names) {
  APIMETA_ASSIGN_OR_RETURN(const std::vector<Match> matches,
                           MatchFiles(wanted, fallbacks, table, file, names));
  std::vector<std::string> chosen(fallbacks.size());
  bool wanted_is_free = true;
  const auto claim = [&](const std::string& name) {
    return name == wanted ? std::exchange(wanted_is_free, false) : names.Claim(name);
  };
  for (const Match& match : matches) {
    if (chosen[match.table].empty() && claim(match.name)) chosen[match.table] = match.name;
  }
  for (size_t i = 0; i < chosen.size(); ++i) {
    if (chosen[i].empty()) chosen[i] = claim(wanted) ? wanted : names.Numbered(fallbacks[i]);
  }
  return chosen;
}

}  // namespace apimeta::starlake
