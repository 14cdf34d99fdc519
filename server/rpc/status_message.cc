#include "server/rpc/status_message.h"

#include <cstddef>
#include <string>

#include "core/base/error_reason.h"
#include "core/base/text.h"

namespace apimeta {
namespace {

// Trailers hold the message twice, once percent-encoded, and clients accept 8 KiB of them.
constexpr size_t kMaxStatusBytes = 1500;

}  // namespace

absl::Status WithMessageForCaller(const absl::Status& status) {
  if (status.ok()) return status;
  const std::string whole = Printable(status.message());
  std::string message(CutText(whole, kMaxStatusBytes));
  if (message.size() < whole.size()) message += "...";
  const absl::Status plain(status.code(), message);
  const v1::ErrorReason reason = ReasonOf(status);
  return reason == v1::ERROR_REASON_UNSPECIFIED ? plain : WithReason(plain, reason);
}

}  // namespace apimeta
