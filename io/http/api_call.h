#ifndef APIMETA_IO_HTTP_API_CALL_H_
#define APIMETA_IO_HTTP_API_CALL_H_

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "io/clock.h"
#include "io/http/retry_policy.h"

namespace apimeta {

// Spaces requests evenly. Only the fetcher's thread uses it.
class Pace {
 public:
  explicit Pace(Clock::Duration interval) : interval_(interval) {}

  // Reserves the next free time slot for a request, and returns it.
  Clock::Time Reserve(Clock::Time now) {
    const Clock::Time time = std::max(now, next_);
    next_ = time + interval_;
    return time;
  }

 private:
  Clock::Duration interval_;
  Clock::Time next_;
};

// What the requests of one read share.
struct ApiSettings {
  // For one attempt, or for silence in a stream.
  Clock::Duration timeout{};
  RetryPolicy::Options retries;
  // Null for no limit.
  std::unique_ptr<Pace> pace;
  int64_t max_body_bytes = 0;
  // PEM, or empty.
  std::string tls_ca;
  std::string tls_cert;
  std::string tls_key;
  // As in FetchRequest.
  std::function<absl::Status(int64_t bytes)> charge;
};

struct ApiCall {
  std::shared_ptr<const ApiSettings> settings;
  // An id that the owner chooses, for Fetcher::Resume().
  uint64_t tag = 0;
  std::string url;
  // In the form of CURLOPT_HTTPHEADER.
  std::vector<std::string> header_lines;
  // Makes it a POST.
  std::optional<std::string> body;
  // A successful answer comes in pieces, and is not retried after its first byte. Each piece but
  // the first and the last waits for Fetcher::Resume().
  bool streams = false;
  // That stream may be silent for any length of time without timing out.
  bool may_idle = false;
};

// The last answer to a call, whatever its status. A redirect is not followed.
struct ApiAnswer {
  // 0 if there was none.
  int status = 0;
  // Why there is no complete answer, with a remedy. It names no URL.
  std::string fault;
  int attempts = 0;
  // Keyed by their names in lower case.
  std::map<std::string, std::string> headers;
  std::string body;
  // More pieces follow.
  bool continues = false;
};

// An error has the reason READ_FORBIDDEN or LIMIT_EXCEEDED, or is from `charge`.
using ApiCallback = absl::AnyInvocable<void(absl::StatusOr<ApiAnswer>)>;

}  // namespace apimeta

#endif  // APIMETA_IO_HTTP_API_CALL_H_
