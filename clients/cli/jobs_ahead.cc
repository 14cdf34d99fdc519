#include "clients/cli/jobs_ahead.h"

#include <utility>

#include "absl/cleanup/cleanup.h"
#include "core/base/error.h"

namespace apimeta::cli {
namespace {

// Of the batches of all later jobs, and of those of the job that is being taken.
constexpr size_t kMostBytesAhead = size_t{64} << 20;
constexpr size_t kMostBytesInHand = size_t{2} << 20;

}  // namespace

JobsAhead::JobsAhead(size_t count, size_t lanes, const CommonOptions& options, Job job)
    : job_(std::move(job)), results_(count) {
  for (size_t i = 0; i < lanes; ++i) {
    lanes_.emplace_back([this, &options](const std::stop_token& stop) { RunLane(options, stop); });
  }
}

JobsAhead::~JobsAhead() {
  const MutexLock lock(mutex_);
  started_ = taken_ = results_.size();
  has_room_.SignalAll();
}

void JobsAhead::RunLane(const CommonOptions& options, const std::stop_token& stop) {
  // A job's clock also runs while it waits for the earlier jobs to be taken.
  const Runner runner(WithLongCalls(options), stop);
  while (true) {
    size_t index = 0;
    {
      const MutexLock lock(mutex_);
      while (started_ > taken_ && kept_bytes_ > kMostBytesAhead) has_room_.Wait(mutex_);
      if (started_ == results_.size()) return;
      index = started_++;
    }
    absl::Status status =
        job_(index, runner, [&](std::string batch) { return Keep(index, std::move(batch)); });
    const MutexLock lock(mutex_);
    results_[index].status = std::move(status);
    has_result_.Signal();
  }
}

absl::Status JobsAhead::Keep(size_t index, std::string batch) {
  const MutexLock lock(mutex_);
  Result& result = results_[index];
  while (index == taken_ ? result.bytes > kMostBytesInHand
                         : index > taken_ && kept_bytes_ > kMostBytesAhead)
    has_room_.Wait(mutex_);
  if (index < taken_) return absl::CancelledError();
  result.bytes += batch.size();
  kept_bytes_ += batch.size();
  result.batches.push_back(std::move(batch));
  has_result_.Signal();
  return absl::OkStatus();
}

absl::Status JobsAhead::TakeNext(SerializedBatchHandler on_batch) {
  const absl::Cleanup pass_on = [this] {
    const MutexLock lock(mutex_);
    kept_bytes_ -= std::exchange(results_[taken_++], {}).bytes;
    has_room_.SignalAll();
  };
  while (true) {
    std::string batch;
    {
      const MutexLock lock(mutex_);
      Result& result = results_[taken_];
      while (result.batches.empty() && !result.status) has_result_.Wait(mutex_);
      if (result.batches.empty()) return result.status.value_or(absl::OkStatus());
      batch = std::move(result.batches.front());
      result.bytes -= batch.size();
      kept_bytes_ -= batch.size();
      result.batches.pop_front();
      has_room_.SignalAll();
    }
    APIMETA_RETURN_IF_ERROR(on_batch(std::move(batch)));
  }
}

}  // namespace apimeta::cli
