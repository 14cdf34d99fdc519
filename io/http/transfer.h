#ifndef APIMETA_IO_HTTP_TRANSFER_H_
#define APIMETA_IO_HTTP_TRANSFER_H_

#include <curl/curl.h>

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "io/clock.h"

namespace apimeta {

// One fetch as a series of attempts, which the fetcher runs on its thread.
class Transfer {
 public:
  // What follows an attempt.
  struct Next {
    // If false, another attempt follows after `pause`.
    bool is_last = false;
    Clock::Duration pause{};
    bool transient_fault = false;
    // The pause applies to all of the owner's requests to this host, as after a 429.
    bool throttled = false;
  };

  virtual ~Transfer() = default;

  virtual CURL* handle() const = 0;

  // Where the next attempt goes. An error ends the fetch.
  virtual absl::StatusOr<std::string> NextOrigin() const = 0;
  // The earliest time for that attempt. It may be asked again then.
  virtual Clock::Time NextStart() { return {}; }

  // Sets up handle() for the next attempt, and gives the time at which it times out.
  virtual Clock::Time BeginAttempt() = 0;
  // Called when the attempt would time out. Returns a later deadline if the attempt may go on.
  virtual std::optional<Clock::Time> Extend() { return std::nullopt; }
  // Called now and then during an attempt, to pass on a part of the result.
  virtual void Flow() {}
  // The owner wants the next part of the stream that it calls `tag`.
  virtual void Resume(uint64_t /*tag*/) {}
  // Takes what libcurl made of the attempt. `crowded` is as in RetryPolicy::Fault.
  virtual Next EndAttempt(CURLcode code, bool crowded) = 0;

  // Gives the owner the result of the last attempt, or else `failure` if that is an error.
  virtual void Finish(absl::Status failure) = 0;
};

}  // namespace apimeta

#endif  // APIMETA_IO_HTTP_TRANSFER_H_
