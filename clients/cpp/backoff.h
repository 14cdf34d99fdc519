#ifndef APIMETA_CLIENTS_CPP_BACKOFF_H_
#define APIMETA_CLIENTS_CPP_BACKOFF_H_

#include <optional>

#include "absl/time/time.h"

namespace apimeta {

// When one job is tried again.
class Backoff {
 public:
  explicit Backoff(int retries) : retries_left_(retries) {}

  // The pause after an attempt that may be retried, or nothing if it is time to give up.
  // `answered` tells a server that is busy or broke off from one that is not there, which gets
  // five attempts in a row.
  std::optional<absl::Duration> Next(bool answered);

 private:
  int retries_left_;
  int unanswered_ = 0;
  absl::Duration longest_pause_ = absl::Milliseconds(100);
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_BACKOFF_H_
