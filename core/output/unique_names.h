#ifndef APIMETA_CORE_OUTPUT_UNIQUE_NAMES_H_
#define APIMETA_CORE_OUTPUT_UNIQUE_NAMES_H_

#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"

namespace apimeta {

// A name that SQL can quote: control characters are escaped, and an empty name becomes "unnamed".
std::string SafeName(std::string_view name);

// Hands out names that differ from each other, ignoring case.
class UniqueNames {
 public:
  bool Has(std::string_view name) const;

  // Takes `name` if it is free.
  bool Claim(std::string_view name);

  // Takes the first that is free of `name`, `name`_2, `name`_3 and so on.
  std::string Numbered(std::string_view name);

 private:
  // For each taken name in lower case, the last number that was tried as its suffix.
  absl::flat_hash_map<std::string, int> taken_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OUTPUT_UNIQUE_NAMES_H_
