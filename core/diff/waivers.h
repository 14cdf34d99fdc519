#ifndef APIMETA_CORE_DIFF_WAIVERS_H_
#define APIMETA_CORE_DIFF_WAIVERS_H_

#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "apimeta/v1/diff.pb.h"

namespace apimeta::diff {

// Finds the waiver of each change, and remembers which waivers have matched.
class Waivers {
 public:
  // `options` must outlive it.
  explicit Waivers(const v1::DiffOptions& options);

  // Fails unless each waiver names a change and gives a reason.
  absl::Status Check() const;

  // The reason of the first waiver that matches a v1::Change.id, or empty.
  std::string_view ReasonFor(std::string_view id);

  // The indexes in `options.waivers` of the waivers that apply to this API but matched no change.
  std::vector<int> Unused() const;

 private:
  const v1::DiffOptions& options_;
  absl::flat_hash_map<std::string_view, std::vector<int>> by_change_;
  absl::flat_hash_set<std::string_view> used_;
};

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_WAIVERS_H_
