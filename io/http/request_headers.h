#ifndef APIMETA_IO_HTTP_REQUEST_HEADERS_H_
#define APIMETA_IO_HTTP_REQUEST_HEADERS_H_

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/source.pb.h"
#include "io/http/fetch.h"

namespace apimeta {

// The headers of `source`, or an error for a header that could alter the structure of the HTTP
// request, such as one with a line break.
absl::StatusOr<RequestHeaders> RequestHeadersOf(const v1::Source& source);

// Likewise for names and values, in the form of CURLOPT_HTTPHEADER.
absl::StatusOr<std::vector<std::string>> HeaderLinesOf(
    std::span<const std::pair<std::string, std::string>> headers);

}  // namespace apimeta

#endif  // APIMETA_IO_HTTP_REQUEST_HEADERS_H_
