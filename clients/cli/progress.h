#ifndef APIMETA_CLIENTS_CLI_PROGRESS_H_
#define APIMETA_CLIENTS_CLI_PROGRESS_H_

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <thread>

#include "absl/base/thread_annotations.h"
#include "absl/functional/function_ref.h"
#include "clients/cli/report.h"
#include "io/mutex.h"

namespace apimeta::cli {

// While it lives, reports a job's progress every few seconds. For a quick job it prints nothing.
class Progress {
 public:
  // `describe` turns the number of batches so far into a line of progress. It runs under the same
  // lock as OnBatch().
  Progress(const Report& report, std::function<std::string(int64_t batches)> describe);

  // Counts a batch and calls `write`. No progress is printed while `write` runs, since it may be
  // using the terminal or waiting for a pager.
  void OnBatch(absl::FunctionRef<void()> write);

 private:
  void Tick(const std::stop_token& stop);

  const Report& report_;
  const std::function<std::string(int64_t)> describe_;
  Mutex mutex_;  // Also held for each use of the terminal.
  CondVar stopped_;
  int64_t batches_ ABSL_GUARDED_BY(mutex_) = 0;
  // Last, so that it ends before the rest is destroyed.
  std::jthread thread_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_PROGRESS_H_
