#ifndef APIMETA_CLIENTS_CLI_JOBS_AHEAD_H_
#define APIMETA_CLIENTS_CLI_JOBS_AHEAD_H_

#include <deque>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "clients/cli/options.h"
#include "clients/cli/runner.h"
#include "io/mutex.h"

namespace apimeta::cli {

// Runs a list of jobs in parallel, and hands over their batches in the order of the list. A job
// pauses while too many bytes of batches are waiting to be taken.
class JobsAhead {
 public:
  // Runs the job of that index to its end. It is called on several threads.
  using Job = std::function<absl::Status(size_t index, const Runner&, SerializedBatchHandler)>;

  // `lanes` is the number of threads. Each has a Runner of its own, so each may use as much memory
  // as one job is allowed.
  JobsAhead(size_t count, size_t lanes, const CommonOptions& options, Job job);
  // Cancels the jobs whose results have not been taken.
  ~JobsAhead();

  // Gives the next job's batches to `on_batch`, and returns the job's status. An error of
  // `on_batch` cancels the job.
  absl::Status TakeNext(SerializedBatchHandler on_batch);

 private:
  struct Result {
    std::deque<std::string> batches;
    size_t bytes = 0;
    std::optional<absl::Status> status;
  };

  void RunLane(const CommonOptions& options, const std::stop_token& stop);
  absl::Status Keep(size_t index, std::string batch);

  const Job job_;
  Mutex mutex_;
  CondVar has_result_;
  CondVar has_room_;
  std::vector<Result> results_ ABSL_GUARDED_BY(mutex_);
  size_t started_ ABSL_GUARDED_BY(mutex_) = 0;
  size_t taken_ ABSL_GUARDED_BY(mutex_) = 0;
  size_t kept_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  std::vector<std::jthread> lanes_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_JOBS_AHEAD_H_
