#ifndef APIMETA_CORE_BASE_BUDGET_H_
#define APIMETA_CORE_BASE_BUDGET_H_

#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "core/base/limits.h"

namespace apimeta {

// Enforces the limits of one job. Each Count method fails once its total exceeds the limit. Steps
// and memory are counted separately, in core/base/work.h.
class Budget {
 public:
  explicit Budget(Limits limits = {}) : limits_(limits) {}

  const Limits& limits() const { return limits_; }

  absl::Status CountDocument();
  // Counts `added` more bytes of the document called `name`, whose size is now `total`.
  absl::Status CountDocumentBytes(std::string_view name, int64_t added, int64_t total);
  absl::Status CountCompositionSteps(int64_t steps);
  absl::Status CountRecords(int64_t records);

 private:
  Limits limits_;
  int64_t documents_ = 0;
  int64_t document_bytes_ = 0;
  int64_t composition_steps_ = 0;
  int64_t records_ = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_BUDGET_H_
