#ifndef APIMETA_IO_HTTP_FETCH_H_
#define APIMETA_IO_HTTP_FETCH_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "io/http/byte_meter.h"

namespace apimeta {

// A caller's HTTP headers, which go to the origin of `url` and to no other.
struct RequestHeaders {
  std::string url;
  // In the form of CURLOPT_HTTPHEADER.
  std::vector<std::string> lines;
};

struct FetchRequest {
  std::string url;
  std::shared_ptr<const RequestHeaders> headers;
  std::shared_ptr<ByteMeter> meter;
  // For the whole fetch, with its redirects and retries. Time spent queueing for the host (see
  // HostLimit) does not count.
  std::chrono::seconds timeout;
  // Called with the size of each piece of the body before it is kept, to account for its memory. An
  // error ends the fetch with that error. A negative size refunds an attempt that failed.
  std::function<absl::Status(int64_t bytes)> charge;
};

struct Fetched {
  std::string content;
  // Where redirects led, or empty.
  std::string final_url;
};

// An error has the reason FETCH_FORBIDDEN, FETCH_FAILED or LIMIT_EXCEEDED, or is from `charge`.
using FetchResult = absl::StatusOr<Fetched>;
using FetchCallback = absl::AnyInvocable<void(FetchResult)>;

}  // namespace apimeta

#endif  // APIMETA_IO_HTTP_FETCH_H_
