#ifndef APIMETA_SERVER_ADMISSION_REFUSAL_H_
#define APIMETA_SERVER_ADMISSION_REFUSAL_H_

#include <array>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace apimeta {

// Why the server turns calls away, as metrics and the log name it.
inline constexpr std::array kRefusalCauses = {"calls", "memory", "draining", "token", "limit"};

// SERVER_BUSY, for one of kRefusalCauses.
absl::Status BusyError(std::string_view cause, std::string_view message);

// One of kRefusalCauses, or empty if `status` is not a refusal.
std::string RefusalCauseOf(const absl::Status& status);

}  // namespace apimeta

#endif  // APIMETA_SERVER_ADMISSION_REFUSAL_H_
