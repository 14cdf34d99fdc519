#ifndef APIMETA_CLIENTS_CLI_JOBS_AHEAD_H_
#define APIMETA_CLIENTS_CLI_JOBS_AHEAD_H_

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "clients/cli/options.h"
#include "clients/cli/runner.h"
#include "io/mutex.h"

namespace apimeta::cli {

// Runs a list of jobs side by side, and hands over their batches in the order of the list. A job
// waits when too much that comes before it has not been taken.
class JobsAhead {
 public:
  // Runs the job of that index to its end. It is called on several threads.
  using Job = std::function<absl::Status(size_t index, const Runner&, SerializedBatchHandler)>;

  // Each of the `lanes` has a Runner of its own, and so the memory that one job may hold.
  JobsAhead(size_t count, size_t lanes, const CommonOptions& options, Job job);
  // Cancels those that have not been taken.
  ~JobsAhead();

  // The batches of the next job, and then its status. An error of `on_batch` cancels the job.
  absl::Status TakeNext(SerializedBatchHandler on_batch);

 private:
  struct Result {
    std::deque<std::string> batches;
    size_t bytes = 0;
    std::optional<absl::Status> status;
  };

  void RunLane(const CommonOptions& options);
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
