#ifndef APIMETA_CORE_BASE_CONFIG_CHECKER_H_
#define APIMETA_CORE_BASE_CONFIG_CHECKER_H_

#include <span>
#include <string_view>

#include "absl/status/status.h"

namespace apimeta {

// "<file>, line <line>: <problem>.", as INVALID_CONFIGURATION.
absl::Status ConfigError(std::string_view file, int line, std::string_view problem);

// Checks the keys and values of a configuration file of any syntax, and keeps the first error.
class ConfigChecker {
 public:
  // The value being checked: its name in a message, such as "'paths'", and its 1-based line.
  struct Subject {
    std::string_view name;
    int line = 1;
  };
  using Names = std::span<const std::string_view>;

  explicit ConfigChecker(std::string_view file) : file_(file) {}

  const absl::Status& status() const { return status_; }

  // Records an error. `problem` follows the subject's name in the message: "should be a list".
  void Fail(Subject subject, std::string_view problem);

  // These two return the 1-based position in `keys` or `choices`, or record an error and return 0.
  // `block` names the enclosing block in the message: "... is not a key of <block>".
  int FindKey(Subject subject, std::string_view key, std::string_view block, Names keys);
  int FindChoice(Subject subject, std::string_view value, Names choices);

  void CheckEncoding(Subject subject, std::string_view text);

 private:
  std::string_view file_;
  absl::Status status_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_CONFIG_CHECKER_H_
