#ifndef APIMETA_CORE_OUTPUT_BATCH_QUEUE_H_
#define APIMETA_CORE_OUTPUT_BATCH_QUEUE_H_

#include <cstddef>
#include <deque>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/base/error.h"
#include "core/base/work.h"
#include "core/model/diagnostics.h"
#include "core/output/output.h"

namespace apimeta {

// A record that exceeds this size is sent in parts.
inline constexpr size_t kPartBytes = size_t{1} << 20;

// Packs records into batches of type `Response`, for an output that makes many records at a time.
template <typename Response>
class BatchQueue {
 public:
  // The batch to add a record of about `bytes` to. A large record gets a batch of its own.
  Response& RoomFor(size_t bytes) {
    CountSteps(1 + bytes / kBytesPerStep);
    if (batches_.empty() || (open_bytes_ > 0 && open_bytes_ + bytes > kBatchBytes)) {
      batches_.emplace_back();
      open_bytes_ = 0;
    }
    open_bytes_ += bytes + kRecordOverhead;
    return batches_.back();
  }

  // Replaces `batch` by the next one. `step` adds records, or returns false when there are no
  // more; the diagnostics then follow. Returns whether the batch is the last.
  absl::StatusOr<bool> Next(absl::FunctionRef<absl::StatusOr<bool>()> step,
                            Diagnostics& diagnostics, Response& batch) {
    while (has_steps_ && batches_.size() < 2) {
      CountSteps();
      APIMETA_ASSIGN_OR_RETURN(has_steps_, step());
    }
    while (!diagnostics.drained() && batches_.size() < 2) {
      Response& open = RoomFor(1);
      open_bytes_ += diagnostics.Drain(kBatchBytes / 8, *open.mutable_diagnostics());
    }
    if (batches_.empty()) batches_.emplace_back();
    batch = std::move(batches_.front());
    batches_.pop_front();
    return batches_.empty();
  }

 private:
  static constexpr size_t kRecordOverhead = 8;

  // All but the last are full.
  std::deque<Response> batches_;
  size_t open_bytes_ = 0;
  bool has_steps_ = true;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OUTPUT_BATCH_QUEUE_H_
