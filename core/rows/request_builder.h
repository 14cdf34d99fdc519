#ifndef APIMETA_CORE_ROWS_REQUEST_BUILDER_H_
#define APIMETA_CORE_ROWS_REQUEST_BUILDER_H_

#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/base/limits.h"
#include "core/rows/http.h"
#include "core/rows/position.pb.h"
#include "core/rows/scan_plan.h"

namespace apimeta::rows {

// As an argument's value, this means that the argument is not sent. It is invalid UTF-8, so no real
// value equals it.
inline constexpr std::string_view kUnsent = "\xFF";

// The request for one page. `values` has a value for each of the plan's arguments.
absl::StatusOr<HttpRequest> BuildRequest(const ScanPlan& plan, std::span<const std::string> values,
                                         const PagePosition& page, std::string_view base_url,
                                         const Limits& limits);

// Whether a predicate or a correction gives the parameter its value.
bool IsGiven(const ScanPlan& plan, std::string_view parameter);

// The style by which pages follow each other. It is NONE if a predicate picks one page, and for a
// stream.
v1::PaginationStyle StyleOf(const ScanPlan& plan);

inline bool IsStream(const v1::SqlEndpoint& endpoint) {
  return endpoint.response_format() > v1::RESPONSE_FORMAT_JSON;
}

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_REQUEST_BUILDER_H_
