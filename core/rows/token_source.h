#ifndef APIMETA_CORE_ROWS_TOKEN_SOURCE_H_
#define APIMETA_CORE_ROWS_TOKEN_SOURCE_H_

#include <chrono>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/rows.pb.h"
#include "core/base/limits.h"
#include "core/rows/http.h"
#include "core/rows/login.h"

namespace apimeta::rows {

// Gets bearer tokens for OAuth 2 client credentials.
class TokenSource {
 public:
  using Time = std::chrono::steady_clock::time_point;

  explicit TokenSource(v1::OAuthClient client)
      : client_(std::move(client)), has_own_scopes_(!client_.scopes().empty()) {}

  // Takes the token URL and the scopes from an endpoint's plan, unless the client has its own.
  // Fails if there is still no token URL.
  absl::Status Learn(const v1::EndpointPlan& plan, std::string_view base_url);

  // The current token, or empty if a new one is needed.
  std::string_view TokenAt(Time now) const { return now < expiry_ ? token_ : std::string_view(); }
  void Refuse(std::string_view token);

  HttpRequest Request() const;
  // Takes the answer to Request(). False means: send Request() again, which now has the secret in
  // the form.
  absl::StatusOr<bool> Take(const HttpResponse& response, Time now, Secrets& secrets,
                            const Limits& limits);

 private:
  v1::OAuthClient client_;
  bool has_own_scopes_;
  // Servers must take the client's secret by basic authentication, but some want it in the form.
  bool secret_in_form_ = false;
  std::string token_;
  Time expiry_;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_TOKEN_SOURCE_H_
