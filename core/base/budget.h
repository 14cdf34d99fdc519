#ifndef APIMETA_CORE_BASE_BUDGET_H_
#define APIMETA_CORE_BASE_BUDGET_H_

#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "core/base/limits.h"

namespace apimeta {

// Counts what one job uses against its limits, and lets its owner stop it.
class Budget {
 public:
  explicit Budget(Limits limits = {}, Checkpoint checkpoint = nullptr)
      : limits_(limits), checkpoint_(std::move(checkpoint)) {}

  const Limits& limits() const { return limits_; }

  // Notes a small step of work that keeps `bytes` of memory until the job ends.
  absl::Status Step(int64_t bytes = 0) {
    bytes_held_ += bytes;
    until_checkpoint_ -= kStepCost + bytes;
    return until_checkpoint_ > 0 ? absl::OkStatus() : RunCheckpoint();
  }

  absl::Status CountDocument();
  // `added` more bytes of the document called `name`, which now has `total`.
  absl::Status CountDocumentBytes(std::string_view name, int64_t added, int64_t total);
  absl::Status CountCompositionSteps(int64_t steps);
  absl::Status CountRecords(int64_t records);

 private:
  static constexpr int64_t kStepCost = 256;
  static constexpr int64_t kCheckpointInterval = 4096 * kStepCost;

  absl::Status RunCheckpoint();

  Limits limits_;
  Checkpoint checkpoint_;
  int64_t until_checkpoint_ = 0;
  int64_t bytes_held_ = 0;
  int64_t documents_ = 0;
  int64_t document_bytes_ = 0;
  int64_t composition_steps_ = 0;
  int64_t records_ = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_BUDGET_H_
