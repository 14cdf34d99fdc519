#ifndef APIMETA_CORE_ROWS_API_FAILURE_H_
#define APIMETA_CORE_ROWS_API_FAILURE_H_

#include <string>
#include <string_view>

#include "core/base/limits.h"
#include "core/rows/http.h"
#include "core/rows/login.h"

namespace apimeta::rows {

// Why a response failed, with the API's own message and a remedy. The text is meant to follow the
// name of the request: "was answered with HTTP 403: 'quota used up'. Check ...". `error_path` may
// be empty.
std::string DescribeFailure(const HttpResponse& response, std::string_view error_path,
                            std::string_view login_manner, const Secrets& secrets,
                            const Limits& limits);

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_API_FAILURE_H_
