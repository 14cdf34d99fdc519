#ifndef APIMETA_CORE_STARLAKE_CONFIG_PATTERNS_H_
#define APIMETA_CORE_STARLAKE_CONFIG_PATTERNS_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/model/diagnostics.h"

namespace re2 {
class RE2;
}  // namespace re2

namespace apimeta::starlake {

// The message of an error is a clause that says what is wrong with the pattern.
absl::StatusOr<std::shared_ptr<const re2::RE2>> CompilePattern(std::string_view pattern);

// The patterns of one key of the configuration, which remember whether they ever matched.
class Patterns {
 public:
  Patterns() = default;
  // `key` is such as "domains[0].routes[1].paths".
  explicit Patterns(std::string key) : key_(std::move(key)) {}

  absl::Status Add(std::string_view pattern);

  bool empty() const { return entries_.empty(); }

  // The position of the first pattern that matches the whole of `text`.
  std::optional<size_t> Match(std::string_view text);

  // Warns of each pattern that never matched. `things` names what it was tried on, such as "path".
  void ReportUnused(std::string_view things, Diagnostics& diagnostics) const;

 private:
  struct Entry {
    std::shared_ptr<const re2::RE2> pattern;
    bool matched = false;
  };

  std::string key_;
  std::vector<Entry> entries_;
};

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_CONFIG_PATTERNS_H_
