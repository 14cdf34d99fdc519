#ifndef APIMETA_CORE_MODEL_CONNECTION_H_
#define APIMETA_CORE_MODEL_CONNECTION_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/list.h"
#include "core/document/document.h"

namespace apimeta {

// Where an API is served. See ReadOptions::connection.
struct Server {
  struct Variable {
    std::string_view name;
    std::string_view default_value;
  };

  // It may be relative to the document's URL, and have variables in braces.
  std::string url;
  List<Variable> variables;
};

// An authentication scheme. Swagger 2.0's schemes are converted to their OpenAPI 3 form.
struct SecurityScheme {
  enum class Kind : uint8_t { kApiKey, kHttp, kOAuth2, kOpenIdConnect, kMutualTls };

  struct Flow {
    // "clientCredentials", "authorizationCode" and so on.
    std::string_view name;
    std::string_view token_url;
    List<std::string_view> scopes;
  };

  std::string_view name;
  Kind kind = Kind::kApiKey;
  std::string_view description;
  // kApiKey: "header", "query" or "cookie", and the name there.
  std::string_view key_location;
  std::string_view key_name;
  // kHttp: such as "basic" or "bearer", in any case.
  std::string_view http_scheme;
  List<Flow> flows;
  Place place;
};

// Schemes that must all be used for one call. With none, the call needs no login.
struct SecurityRequirement {
  struct Use {
    std::string_view scheme;
    List<std::string_view> scopes;
  };

  List<Use> uses;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_CONNECTION_H_
