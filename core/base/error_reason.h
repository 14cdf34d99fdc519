#ifndef APIMETA_CORE_BASE_ERROR_REASON_H_
#define APIMETA_CORE_BASE_ERROR_REASON_H_

#include "absl/status/status.h"
#include "apimeta/v1/diagnostic.pb.h"

namespace apimeta {

// Why a job or a call failed. UNSPECIFIED if apimeta gave no reason, or one that this version
// lacks.
v1::ErrorReason ReasonOf(const absl::Status& status);

// `status` with `reason` attached, for ReasonOf() to find.
absl::Status WithReason(absl::Status status, v1::ErrorReason reason);

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_ERROR_REASON_H_
