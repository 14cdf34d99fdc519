#ifndef APIMETA_CORE_ROWS_API_SESSION_H_
#define APIMETA_CORE_ROWS_API_SESSION_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/rows.pb.h"
#include "core/base/limits.h"
#include "core/rows/http.h"
#include "core/rows/login.h"
#include "core/rows/token_source.h"

namespace apimeta::rows {

// One request of a read, including its redirects and its retry with a new OAuth token.
struct Exchange {
  // Without credentials. After a redirect, its URL is the new one.
  HttpRequest request;
  const Login* login = nullptr;
  // Set when the request has ended, or when a piece of a stream is waiting to be taken.
  std::optional<absl::StatusOr<HttpResponse>> response;

  int redirects = 0;
  bool has_left_origin = false;
  bool was_refused = false;
  std::string token;
};

// What the requests of one read share: where they may go, their credentials and their count.
class ApiSession {
 public:
  struct Target {
    std::string base_url;
    Login login;
  };

  // Both must outlive the session.
  ApiSession(const v1::ReadRowsRequest& request, const Limits& limits);

  // The base URL and the login for an endpoint's requests. The result lives as long as the session.
  absl::StatusOr<const Target*> Open(const v1::SqlTable& table, const v1::EndpointPlan& plan);

  std::shared_ptr<Exchange> Send(HttpRequest request, const Login& login);
  // Asks for the next piece of a stream, when the last has been taken.
  void Resume(Exchange& exchange);

  void SetTime(TokenSource::Time now) { now_ = now; }
  void Supply(uint64_t id, const HttpResponse& response);
  Orders& orders() { return orders_; }

  // "GET https://example.com/things?page=2", safe for a message.
  std::string NameOf(const Exchange& exchange) const;
  // The error of an exchange that failed.
  absl::Status FailureOf(const Exchange& exchange, std::string_view error_path) const;
  // A link in the response of `exchange` as an absolute URL without credentials.
  absl::StatusOr<std::string> LinkFrom(const Exchange& exchange, std::string_view link) const;

  const Limits& limits() const { return limits_; }
  const Secrets& secrets() const { return secrets_; }
  Secrets& secrets() { return secrets_; }
  // When the read began by the API's clock, from the first response. Unset until that has come.
  std::optional<int64_t> start_micros() const { return start_micros_; }
  int64_t request_count() const { return request_count_; }
  // The requests that were answered since the last call. Empty without `list_requests`.
  std::vector<v1::ApiRequest> TakeAnswered() { return std::exchange(answered_, {}); }

 private:
  absl::StatusOr<std::string> BaseUrlOf(const v1::EndpointPlan& plan) const;
  absl::Status CheckOrigin(const HttpRequest& request) const;
  void Dispatch(const std::shared_ptr<Exchange>& exchange);
  void AskForToken();
  void SupplyToken(const HttpResponse& response);
  absl::Status Redirect(Exchange& exchange, const HttpResponse& response) const;
  void Note(const HttpRequest& request, const HttpResponse& response);

  const v1::ApiAccess& access_;
  const bool lists_requests_;
  const Limits& limits_;
  Secrets secrets_;
  std::deque<Target> targets_;
  absl::flat_hash_set<std::string> origins_;
  TokenSource::Time now_;

  std::optional<TokenSource> tokens_;
  // The id of the pending request for a token, or 0, and the exchanges that wait for it.
  uint64_t token_request_ = 0;
  std::vector<std::shared_ptr<Exchange>> awaiting_token_;

  uint64_t last_id_ = 0;
  absl::flat_hash_map<uint64_t, std::shared_ptr<Exchange>> open_;
  absl::flat_hash_set<uint64_t> streaming_;
  Orders orders_;
  std::optional<int64_t> start_micros_;
  int64_t request_count_ = 0;
  std::vector<v1::ApiRequest> answered_;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_API_SESSION_H_
