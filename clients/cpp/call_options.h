#ifndef APIMETA_CLIENTS_CPP_CALL_OPTIONS_H_
#define APIMETA_CLIENTS_CPP_CALL_OPTIONS_H_

#include <functional>

#include "absl/status/status.h"
#include "absl/time/time.h"

namespace apimeta {

// The deadline and the retries of a job.
struct CallOptions {
  // For all attempts together, with the pauses between them.
  absl::Duration deadline = absl::InfiniteDuration();
  // Further attempts after a busy server or a broken connection.
  int retries = 10;
  // Told of each failure that will be retried, before the pause.
  std::function<void(const absl::Status&)> on_retry;
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_CALL_OPTIONS_H_
