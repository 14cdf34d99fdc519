#ifndef APIMETA_CLIENTS_CPP_BACKOFF_H_
#define APIMETA_CLIENTS_CPP_BACKOFF_H_

#include <optional>

#include "absl/time/time.h"

namespace apimeta {

// Decides whether to retry a job, and after what pause.
class Backoff {
 public:
  explicit Backoff(int retries) : retries_left_(retries) {}

  // The pause after an attempt that may be retried, or nothing if it is time to give up. `answered`
  // is true if a server was reached, but was busy or broke off. Five unanswered attempts in a row
  // end the retries early.
  std::optional<absl::Duration> Next(bool answered);

 private:
  int retries_left_;
  int unanswered_ = 0;
  absl::Duration longest_pause_ = absl::Milliseconds(100);
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_BACKOFF_H_
