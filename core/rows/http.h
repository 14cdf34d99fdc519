#ifndef APIMETA_CORE_ROWS_HTTP_H_
#define APIMETA_CORE_ROWS_HTTP_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace apimeta::rows {

using HttpHeaders = std::vector<std::pair<std::string, std::string>>;

// A request for the reader's owner to make, with retries but without following a redirect.
struct HttpRequest {
  uint64_t id = 0;
  std::string method = "GET";
  std::string url;
  HttpHeaders headers;
  std::string body;
  // A successful response comes in pieces, each after the reader has asked for it.
  bool streams = false;
  // That stream may be silent for any length of time without timing out.
  bool may_idle = false;
};

// What the reader's owner has to do.
struct Orders {
  std::vector<HttpRequest> requests;
  // The ids of streams whose next piece is wanted.
  std::vector<uint64_t> resumes;
};

// The response to a request, or one piece of a streamed response.
struct HttpResponse {
  bool is_success() const { return status / 100 == 2 && fault.empty(); }

  // 0 if there was no answer.
  int status = 0;
  // Why there is no complete answer, as a clause: "the connection was refused".
  std::string fault;
  int attempts = 1;
  // Each is empty if the response has no such header.
  std::string content_type;
  std::string link;
  std::string location;
  std::string retry_after;
  std::string total_count;
  // When the read began, by the API's clock: microseconds since 1970.
  int64_t read_start_micros = 0;
  std::string body;
  // More pieces follow.
  bool continues = false;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_HTTP_H_
