#ifndef APIMETA_CORE_OPENAPI_CALL_READER_H_
#define APIMETA_CORE_OPENAPI_CALL_READER_H_

#include <optional>
#include <vector>

#include "core/model/api.h"
#include "core/openapi/openapi_version.h"
#include "core/openapi/references.h"
#include "core/openapi/schema_reader.h"

namespace apimeta {

// Reads the parts of an operation other than its bodies: parameters, headers, links and extensions.
class CallReader {
 public:
  CallReader(OpenApiVersion version, References& references, SchemaReader& schemas,
             Diagnostics& diagnostics)
      : version_(version), references_(references), schemas_(schemas), diagnostics_(diagnostics) {}

  // Adds the `parameters` of a path item or an operation. Each replaces an earlier parameter with
  // the same name and location.
  void ReadParameters(Place holder, std::vector<Parameter>& parameters);

  // The names of the query parameters in `list`. They are used only for guesses, so nothing is
  // reported and no other document is requested.
  std::vector<std::string_view> ReadQueryNames(Place list);
  // The map `headers` of a response.
  std::vector<Field> ReadHeaders(Place headers);

  void ReadExtensions(Operation& operation);

  // Links are used only for guesses, so a link in another document is skipped.
  void ReadLinks(Place response, std::vector<Link>& links);

 private:
  // Appends nothing for a body, and several for a `querystring` whose schema lists its properties.
  void AppendParameter(Place place, std::vector<Parameter>& parameters);
  // The `properties` of a `querystring` parameter that is a form, if the loaded documents have
  // them.
  std::optional<Place> QueryProperties(Place parameter);

  OpenApiVersion version_;
  References& references_;
  SchemaReader& schemas_;
  Diagnostics& diagnostics_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_CALL_READER_H_
