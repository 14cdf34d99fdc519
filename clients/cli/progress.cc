#include "clients/cli/progress.h"

#include <chrono>
#include <condition_variable>

#include "absl/strings/str_cat.h"

namespace apimeta::cli {

Progress::Progress(const Report& report)
    : report_(report), thread_([this](const std::stop_token& stop) { Tick(stop); }) {}

void Progress::OnBatch(absl::FunctionRef<void()> write) {
  const std::scoped_lock lock(mutex_);
  ++batches_;
  write();
}

void Progress::Tick(const std::stop_token& stop) {
  using std::chrono::seconds;
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex_);
  for (seconds pause(2);
       !stopped.wait_for(lock, stop, pause, [&stop] { return stop.stop_requested(); });
       pause = seconds(5)) {
    report_.Note(absl::StrCat(
        "working for ", std::chrono::duration_cast<seconds>(Clock::now() - start).count(), " s: ",
        batches_ == 0 ? "reading documents"
                      : Counted(batches_, "batch", "batches") + " of the result so far"));
  }
}

}  // namespace apimeta::cli
