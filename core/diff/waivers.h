#ifndef APIMETA_CORE_DIFF_WAIVERS_H_
#define APIMETA_CORE_DIFF_WAIVERS_H_

#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "apimeta/v1/diff.pb.h"

namespace apimeta::diff {

// Finds the waiver of each change, and remembers which ones have fitted.
class Waivers {
 public:
  // `options` must outlive it.
  explicit Waivers(const v1::DiffOptions& options);

  // Fails unless each has a change and a reason.
  absl::Status Check() const;

  // The reason of the first that fits a v1::Change.id, or empty.
  std::string_view ReasonFor(std::string_view id);

  // Of those that hold for this API.
  std::vector<int> Unused() const;

 private:
  const v1::DiffOptions& options_;
  absl::flat_hash_map<std::string_view, std::vector<int>> by_change_;
  absl::flat_hash_set<std::string_view> used_;
};

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_WAIVERS_H_
