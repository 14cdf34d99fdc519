#include "io/http/retry_policy.h"

#include <algorithm>
#include <random>

namespace apimeta {
namespace {

constexpr std::chrono::milliseconds kFirstPause(200);
constexpr int kMaxDoublings = 20;

Clock::Duration RandomUpTo(Clock::Duration most) {
  std::random_device random;
  return Clock::Duration(
      std::uniform_int_distribution<Clock::Duration::rep>(0, most.count())(random));
}

}  // namespace

bool IsTransientStatus(long http_status) {
  switch (http_status) {
    case 408:  // Request Timeout
    case 425:  // Too Early
    case 429:  // Too Many Requests
      return true;
    case 501:  // Not Implemented
    case 505:  // HTTP Version Not Supported
    case 506:  // Variant Also Negotiates
    case 508:  // Loop Detected
    case 510:  // Not Extended
    case 511:  // Network Authentication Required
      return false;
    default:
      return http_status / 100 == 5;
  }
}

bool IsTransientError(CURLcode code) {
  switch (code) {
    case CURLE_COULDNT_CONNECT:
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_SSL_CONNECT_ERROR:  // Also a connection that drops in the handshake.
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
      return true;
    default:
      return false;
  }
}

std::optional<Clock::Duration> RetryPolicy::PauseAfter(const Fault& fault) {
  const Clock::Duration least = std::min<Clock::Duration>(
      kFirstPause * (1 << std::min(faults_++, kMaxDoublings)), options_.longest_pause);
  if (!fault.crowded && ++retries_used_ > options_.retries) return std::nullopt;
  // In seconds, since a huge Retry-After would overflow a finer unit.
  if (fault.retry_after > floor<std::chrono::seconds>(fault.time_left)) return std::nullopt;
  const Clock::Duration pause =
      std::max<Clock::Duration>(least, fault.retry_after) + RandomUpTo(least / 2);
  if (pause >= fault.time_left) return std::nullopt;
  return pause;
}

}  // namespace apimeta
