#ifndef APIMETA_CORE_OPENAPI_BODY_READER_H_
#define APIMETA_CORE_OPENAPI_BODY_READER_H_

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/model/api.h"
#include "core/openapi/example_types.h"
#include "core/openapi/media_type.h"
#include "core/openapi/openapi_version.h"
#include "core/openapi/references.h"
#include "core/openapi/schema_reader.h"

namespace apimeta {

// Reads the bodies of requests and responses, and chooses among their media types.
class BodyReader {
 public:
  enum class Side : uint8_t { kRequest, kResponse };

  BodyReader(OpenApiVersion version, const ReadOptions& options, References& references,
             SchemaReader& schemas, Api& api)
      : version_(version),
        options_(options),
        references_(references),
        schemas_(schemas),
        api_(api),
        examples_(api.types.store(), api.diagnostics) {}

  // OpenAPI 3: `holder` is a response or a request body.
  Body ReadContent(Place holder, Side side);

  // Swagger 2.0: the operation's `produces` or `consumes`, else the document's, has the media
  // types. A request is a parameter `in: body`, or all those `in: formData`, of the operation or
  // of its path items.
  Body ReadSwaggerResponse(Place response, Place operation);
  Body ReadSwaggerRequest(Place operation, std::span<const Place> path_items);

  // Warns that the first of `keys` found in `parent` is ignored, and that it should be `where`.
  void WarnOfMisplaced(Place parent, std::initializer_list<std::string_view> keys,
                       std::string_view where);

 private:
  // A media type with its schema.
  struct Offer {
    std::string_view media_type;
    MediaRank rank = MediaRank::kNone;
    Place schema;
    // The schema is that of each item of a sequence.
    bool is_item = false;
  };

  std::optional<Offer> OfferAt(Place entry);
  // The preferred media type in the list `key` ("produces" or "consumes"). It has no schema yet.
  Offer BestListed(Place operation, std::string_view key);
  const Type* TypeOf(const Offer& offer);
  Media MediaOf(const Offer& offer);
  // Returns `body` with the offer's media type and, if the options ask for it, its type.
  Body Take(const Offer& offer, Side side, Body body);
  Span<const Type*> FormsBeside(const Offer& best, Place content);
  const Type* FormOf(std::span<const Place> parameters);

  bool guesses() const { return options_.example_bodies && api_.lenient; }
  // Whether the offer has no schema, or one that says nothing of any field.
  bool IsVague(const Offer& offer);
  void AppendExamples(Place holder, std::vector<Place>& examples);
  void Guess(std::string_view media_type, std::span<const Place> examples, Body& body);

  OpenApiVersion version_;
  const ReadOptions& options_;
  References& references_;
  SchemaReader& schemas_;
  Api& api_;
  ExampleTypes examples_;
  absl::flat_hash_map<const Value*, Offer> best_listed_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_BODY_READER_H_
