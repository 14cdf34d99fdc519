#include "core/base/error.h"

#include "absl/strings/str_cat.h"

namespace apimeta {
namespace {

absl::StatusCode CodeOf(v1::ErrorReason reason) {
  switch (reason) {
    case v1::ERROR_REASON_DOCUMENT_MISSING:
    case v1::ERROR_REASON_FETCH_FAILED:
    case v1::ERROR_REASON_API_FAILED:
    case v1::ERROR_REASON_PLAN_FAILED:
      return absl::StatusCode::kFailedPrecondition;
    case v1::ERROR_REASON_FETCH_FORBIDDEN:
    case v1::ERROR_REASON_READ_FORBIDDEN:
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
  return WithReason({CodeOf(reason), message}, reason);
}

absl::Status LimitError(std::string_view what, int64_t limit, std::string_view unit,
                        std::string_view flag) {
  return Error(v1::ERROR_REASON_LIMIT_EXCEEDED,
               absl::StrCat(what, " exceeds the limit of ", limit, " ", unit,
                            ". If that is intended, raise ", flag, "."));
}

}  // namespace apimeta
