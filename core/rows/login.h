#ifndef APIMETA_CORE_ROWS_LOGIN_H_
#define APIMETA_CORE_ROWS_LOGIN_H_

#include <set>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "apimeta/v1/rows.pb.h"
#include "core/rows/http.h"

namespace apimeta::rows {

// The texts that no message, position or listed request may hold.
class Secrets {
 public:
  explicit Secrets(const v1::ApiCredentials& credentials);

  void Add(std::string_view secret);
  // Adds a secret that is the value of an ordinary parameter. Scrub() hides it, but Has() is false
  // for it, so it stays in a link to the next page, which needs it.
  void AddArgument(std::string_view secret);
  bool Has(std::string_view text) const {
    return forms_.contains(text) && !arguments_.contains(text);
  }
  // `text` with "..." in place of each secret, including its encoded forms.
  std::string Scrub(std::string_view text) const;

 private:
  std::set<std::string, std::less<>> forms_;
  std::set<std::string, std::less<>> arguments_;
};

// How the requests of one table carry the credentials.
struct Login {
  // Chooses the way that suits the credentials best.
  static absl::StatusOr<Login> For(const v1::SqlTable& of, const v1::EndpointPlan& plan,
                                   const v1::ApiCredentials& credentials);

  // Adds the credentials to a request whose URL has none.
  void Sign(HttpRequest& request) const;
  // A link without the credentials that the API repeated in it.
  std::string Unsigned(std::string_view url, const Secrets& secrets) const;

  HttpHeaders headers;
  // Names and values, both percent-encoded. Those of `query` are appended to a URL's query. Those
  // of `hidden` replace the "..." that stands for their value in the URL.
  HttpHeaders query;
  HttpHeaders hidden;
  // For a message: "as a bearer token". Empty if there is no credential.
  std::string manner;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_LOGIN_H_
