#ifndef APIMETA_CORE_BASE_WORK_H_
#define APIMETA_CORE_BASE_WORK_H_

#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "core/base/limits.h"

// Counts the steps and the memory of the job that runs on this thread, and stops it.
//
// The counts are the thread's, so shared containers and helpers count without being handed a
// budget. A job is stopped by an exception that only Work::Run() catches, so no caller can forget
// to pass a stop on. Outside Run() nothing is ever stopped.

namespace apimeta {

// A step is about one element that a loop visits, or this many bytes of text or of new memory.
inline constexpr int64_t kBytesPerStep = 16;
inline constexpr int64_t kStepsPerCheckpoint = 1 << 16;

namespace work_internal {

struct Counts {
  int64_t steps_to_checkpoint = 0;
  int64_t bytes = 0;
};

[[gnu::tls_model("initial-exec")]] extern constinit thread_local Counts counts;

void RunCheckpoint();

}  // namespace work_internal

// May throw to stop the job, so no destructor or noexcept function may count steps.
inline void CountSteps(int64_t steps = 1) {
  work_internal::counts.steps_to_checkpoint -= steps;
  if (work_internal::counts.steps_to_checkpoint < 0) [[unlikely]]
    work_internal::RunCheckpoint();
}

// Counts the steps of one pass over `text`.
inline void CountText(std::string_view text) { CountSteps(1 + std::ssize(text) / kBytesPerStep); }

// Records that the job holds `bytes` more, or fewer if negative. This never stops the job, though
// the next CountSteps() may. core/base/heap_meter.cc calls it from `new` and `delete`.
inline void CountBytes(int64_t bytes) noexcept {
  work_internal::counts.bytes += bytes;
  if (bytes > 0) work_internal::counts.steps_to_checkpoint -= 1 + bytes / kBytesPerStep;
}

// All the steps that this thread has counted.
int64_t StepsCounted();

// While this object lives, allocations and frees are not counted. Use it to reserve memory that
// mostly stays untouched, and charge the used part with HeldBytes. Do not count steps meanwhile.
class UncountedMemory {
 public:
  UncountedMemory() = default;
  UncountedMemory(const UncountedMemory&) = delete;
  ~UncountedMemory() { work_internal::counts = before_; }

 private:
  const work_internal::Counts before_ = work_internal::counts;
};

// Charges memory to the job by hand, until this object is destroyed. It is for memory allocated
// under UncountedMemory, and for what a library is about to take in a call that cannot be stopped.
class HeldBytes {
 public:
  HeldBytes() = default;
  HeldBytes(const HeldBytes&) = delete;
  ~HeldBytes() { CountBytes(-bytes_); }

  // Call this before using the memory. It may throw to stop the job.
  void Add(int64_t bytes) {
    bytes_ += bytes;
    work_internal::counts.bytes += bytes;
    CountSteps(bytes / kBytesPerStep);
  }

 private:
  int64_t bytes_ = 0;
};

// The step and memory counts of one job, which may move to another thread between calls of Run().
class Work {
 public:
  explicit Work(Checkpoint checkpoint) : checkpoint_(std::move(checkpoint)) {}

  // Runs a part of the job and returns its status, or the checkpoint's error if that stopped it.
  // Once stopped, Run() only returns that error.
  absl::Status Run(absl::FunctionRef<absl::Status()> part);

 private:
  friend void work_internal::RunCheckpoint();

  Checkpoint checkpoint_;
  work_internal::Counts counts_;
  absl::Status stop_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_WORK_H_
