#ifndef APIMETA_CORE_OPENAPI_CONNECTION_READER_H_
#define APIMETA_CORE_OPENAPI_CONNECTION_READER_H_

#include <optional>
#include <string_view>

#include "core/model/api.h"
#include "core/openapi/openapi_version.h"
#include "core/openapi/references.h"

namespace apimeta {

// Reads where an API is served, and how its callers log in.
class ConnectionReader {
 public:
  ConnectionReader(OpenApiVersion version, References& references, Api& api)
      : is_swagger_(version == OpenApiVersion::k20), references_(references), api_(api) {}

  // Reads the servers and security of the whole API. Call it before the other methods.
  void ReadApi();

  // The servers of a path item or an operation, or nothing if it declares none.
  std::optional<Span<Server>> ServersOf(Place holder);
  // The operation's own requirements, else the API's.
  Span<SecurityRequirement> SecurityOf(Place operation);

 private:
  Span<Server> SwaggerServers(const Value* schemes);
  std::optional<SecurityScheme> ReadScheme(Place entry);

  bool is_swagger_;
  References& references_;
  Api& api_;
  Span<SecurityRequirement> security_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_CONNECTION_READER_H_
