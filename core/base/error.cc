#include "core/base/error.h"

#include <optional>
#include <string>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"

namespace apimeta {
namespace {

constexpr std::string_view kReasonPayload = "type.googleapis.com/apimeta.v1.ErrorReason";

absl::StatusCode CodeOf(v1::ErrorReason reason) {
  switch (reason) {
    case v1::ERROR_REASON_DOCUMENT_MISSING:
    case v1::ERROR_REASON_FETCH_FAILED:
      return absl::StatusCode::kFailedPrecondition;
    case v1::ERROR_REASON_FETCH_FORBIDDEN:
      return absl::StatusCode::kPermissionDenied;
    case v1::ERROR_REASON_LIMIT_EXCEEDED:
      return absl::StatusCode::kResourceExhausted;
    case v1::ERROR_REASON_TOKEN_REQUIRED:
      return absl::StatusCode::kUnauthenticated;
    case v1::ERROR_REASON_SERVER_BUSY:
      return absl::StatusCode::kUnavailable;
    default:
      return absl::StatusCode::kInvalidArgument;
  }
}

}  // namespace

absl::Status Error(v1::ErrorReason reason, std::string_view message) {
  absl::Status status(CodeOf(reason), message);
  status.SetPayload(kReasonPayload, absl::Cord(v1::ErrorReason_Name(reason)));
  return status;
}

v1::ErrorReason ReasonOf(const absl::Status& status) {
  v1::ErrorReason reason = v1::ERROR_REASON_UNSPECIFIED;
  if (const std::optional<absl::Cord> name = status.GetPayload(kReasonPayload)) {
    v1::ErrorReason_Parse(std::string(*name), &reason);
  }
  return reason;
}

absl::Status LimitError(std::string_view what, int64_t limit, std::string_view unit,
                        std::string_view flag) {
  return Error(v1::ERROR_REASON_LIMIT_EXCEEDED,
               absl::StrCat(what, " passes the limit of ", limit, " ", unit,
                            ". If that is intended, raise ", flag, "."));
}

}  // namespace apimeta
