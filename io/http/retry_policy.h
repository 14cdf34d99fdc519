#ifndef APIMETA_IO_HTTP_RETRY_POLICY_H_
#define APIMETA_IO_HTTP_RETRY_POLICY_H_

#include <curl/curl.h>

#include <chrono>
#include <optional>

#include "io/clock.h"

namespace apimeta {

// Whether a failure is transient, so that the same GET is worth sending again.
bool IsTransientStatus(long http_status);
bool IsTransientError(CURLcode code);

// Decides whether to retry one request after a transient failure, and after what pause.
class RetryPolicy {
 public:
  struct Options {
    int retries = 3;
    // Unless Retry-After asks for more.
    Clock::Duration longest_pause = std::chrono::milliseconds(3200);
  };

  struct Fault {
    // From the Retry-After header, or 0.
    std::chrono::seconds retry_after{0};
    // What remains of the request's timeout.
    Clock::Duration time_left = Clock::Duration::max();
    // Our own other requests may have caused it. Such a fault uses up time, but no retry.
    bool crowded = false;
  };

  RetryPolicy() = default;
  explicit RetryPolicy(Options options) : options_(options) {}

  // The pause before the next attempt, or nothing if it is time to give up. Pauses double, and vary
  // at random so that requests that failed together do not come back together.
  std::optional<Clock::Duration> PauseAfter(const Fault& fault);

  // The attempts that have failed so far.
  int faults() const { return faults_; }

 private:
  Options options_;
  int faults_ = 0;
  int retries_used_ = 0;
};

}  // namespace apimeta

#endif  // APIMETA_IO_HTTP_RETRY_POLICY_H_
