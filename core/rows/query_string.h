#ifndef APIMETA_CORE_ROWS_QUERY_STRING_H_
#define APIMETA_CORE_ROWS_QUERY_STRING_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace apimeta::rows {

// A URL, split into the part before the '?' and its query's "name=value" pairs, which stay encoded.
// The fragment is dropped.
struct QueryString {
  explicit QueryString(std::string_view url) {
    url = url.substr(0, url.find('#'));
    start = url.substr(0, url.find('?'));
    if (start.size() < url.size())
      pairs = absl::StrSplit(url.substr(start.size() + 1), '&', absl::SkipEmpty());
  }

  static std::string_view NameOf(std::string_view pair) { return pair.substr(0, pair.find('=')); }
  static std::string_view ValueOf(std::string_view pair) {
    return absl::StripPrefix(pair.substr(NameOf(pair).size()), "=");
  }

  std::string Url() const {
    return absl::StrCat(start, pairs.empty() ? "" : "?", absl::StrJoin(pairs, "&"));
  }

  std::string start;
  std::vector<std::string> pairs;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_QUERY_STRING_H_
