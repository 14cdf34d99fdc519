#include "core/base/error_reason.h"

#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/cord.h"

namespace apimeta {
namespace {

constexpr std::string_view kReasonPayload = "type.googleapis.com/apimeta.v1.ErrorReason";

}  // namespace

v1::ErrorReason ReasonOf(const absl::Status& status) {
  v1::ErrorReason reason = v1::ERROR_REASON_UNSPECIFIED;
  if (const std::optional<absl::Cord> name = status.GetPayload(kReasonPayload)) {
    v1::ErrorReason_Parse(std::string(*name), &reason);
  }
  return reason;
}

absl::Status WithReason(absl::Status status, v1::ErrorReason reason) {
  status.SetPayload(kReasonPayload, absl::Cord(v1::ErrorReason_Name(reason)));
  return status;
}

}  // namespace apimeta
