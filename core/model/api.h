#ifndef APIMETA_CORE_MODEL_API_H_
#define APIMETA_CORE_MODEL_API_H_

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/budget.h"
#include "core/base/list.h"
#include "core/document/document_set.h"
#include "core/model/connection.h"
#include "core/model/diagnostics.h"
#include "core/model/method.h"
#include "core/model/naming.h"
#include "core/model/type.h"
#include "core/model/type_graph.h"

namespace apimeta {

struct Media {
  enum class Kind : uint8_t { kJson, kForm, kOther };

  std::string_view media_type;
  const Type* type = nullptr;
  Kind kind = Kind::kJson;
};

// The body of a request or response, in the preferred media type among those that have a schema.
struct Body {
  // Empty if no media type has a schema.
  std::string_view media_type;
  bool is_json = false;
  // Some media type is JSON, with a schema or without.
  bool offers_json = false;
  // The body is a form or JSON Lines, or was guessed from an example. It only adds fields to those
  // of ordinary JSON bodies, whose definition wins if both have a field.
  bool is_secondary = false;
  // Null if there is no schema, or it was not read. A sequence with an `itemSchema` is an array.
  const Type* type = nullptr;
  // With ReadOptions::form_bodies: the types of the request's other form media types.
  Span<const Type*> other_forms;
  // With ReadOptions::all_payloads: each media type that has a schema.
  Span<Media> media;
};

// An OpenAPI link: an operation that can be called with values from a response.
struct Link {
  std::string_view name;
  // One of the two is set.
  std::string_view operation_id;
  std::string_view operation_ref;
  // Pairs of a parameter's name and its expression, such as "$response.body#/id".
  List<std::pair<std::string_view, std::string_view>> parameters;
};

struct Response {
  // "200", "2XX" or "default".
  std::string_view status;
  Body body;
  Place place;
  Span<std::string_view> header_names;
  // With ReadOptions::all_payloads.
  Span<Field> headers;
  Span<Link> links;
};

struct Parameter {
  enum class Location : uint8_t { kPath, kQuery, kHeader, kCookie };

  Field field;
  Location location = Location::kQuery;
  std::string_view description;
  // Like Type::pii_mark, for an extension on the parameter itself and not on its schema.
  std::string_view pii_mark;
  // OpenAPI 3's `style`, with its default filled in. It may also be "tabDelimited", "content" (the
  // value has a media type) or "querystring" (the value is the whole query).
  std::string_view style;
  bool explodes = false;
  // Its schema's `default`, `minimum` and `maximum`, as written. Empty if there is none.
  std::string_view default_value;
  std::string_view minimum;
  std::string_view maximum;
};

// An operation's `x-` extension that is an object. Only its scalar members are kept.
struct Extension {
  // Empty if there is none.
  std::string_view TextOf(std::string_view key) const {
    const auto found = std::ranges::find(texts, key, &Member::first);
    return found == texts.end() ? std::string_view() : found->second;
  }

  using Member = std::pair<std::string_view, std::string_view>;
  std::string_view name;
  Place place;
  List<Member> texts;
};

struct Path;

struct Operation {
  const Extension* FindExtension(std::string_view name) const {
    const auto found = std::ranges::find(extensions, name, &Extension::name);
    return found == extensions.end() ? nullptr : &*found;
  }

  std::string_view id;
  Method method = Method::kGet;
  // Such as "GET". For Method::kOther, the name as the document spells it.
  std::string_view method_name;
  // Its index among the operations of its path, in document order.
  int position = 0;
  std::string_view summary;
  std::string_view description;
  List<std::string_view> tags;
  bool deprecated = false;
  Body request;
  // Those inherited from the path item come first.
  List<Parameter> parameters;
  // The names of its query parameters: one list for each `parameters` array of the path item and
  // the operation, from the array's first 1,000 entries.
  std::vector<Span<std::string_view>> query_names;
  List<Extension> extensions;
  // The success responses, lowest status first.
  List<Response> responses;
  // With ReadOptions::all_payloads: the other responses.
  List<Response> errors;
  // With ReadOptions::connection: the operation's own, else its path's, else the API's. A caller
  // needs to meet only one of the requirements in `security`.
  Span<Server> servers;
  Span<SecurityRequirement> security;
  // With ReadOptions::sent_requests. A callback's name is its URL expression. Callbacks of
  // callbacks are not read.
  List<const Path*> callbacks;
  // A response or body could not be read; a warning says why.
  bool incomplete = false;
  Place place;
};

struct Path {
  const Operation* FindGet() const {
    const auto found = std::ranges::find(operations, Method::kGet, &Operation::method);
    return found == operations.end() ? nullptr : &*found;
  }

  std::string_view name;
  std::string_view summary;
  std::string_view description;
  // In the order of Method.
  Span<Operation> operations;
  // The path item could not be read; a warning says why.
  bool incomplete = false;
  Place place;
};

struct Tag {
  std::string_view name;
  std::string_view description;
  Place place;
};

// What an output needs. The rest is not read, and its documents are not asked for.
struct ReadOptions {
  bool request_bodies = false;
  // Also reads a body that is not JSON.
  bool any_media_type = false;
  // Also reads a request body that is a form.
  bool form_bodies = false;
  // Guesses the type of a response that has only examples, if the source is lenient.
  bool example_bodies = false;
  // Every media type of every body, error responses, and the headers of responses.
  bool all_payloads = false;
  // Servers, security schemes and requirements.
  bool connection = false;
  // Fills Type::details: bounds and alternatives.
  bool type_details = false;
  // Webhooks and callbacks.
  bool sent_requests = false;
  // Parameters and extensions.
  bool call_details = false;
  bool links = false;
  // The names of query parameters and of response headers, which tell records from envelopes.
  // `call_details` implies it.
  bool paging_names = false;
  // The operations of a path to read. Default: all.
  std::function<MethodSet(std::string_view path)> methods_of;
};

// An OpenAPI document with all that it refers to. Every output is a function of this. It points
// into its documents, which must outlive it.
struct Api {
  Api(DocumentSet& documents, Budget& budget)
      : document_count(documents.size()), naming(documents), types(diagnostics, budget) {}

  std::string_view title;
  std::string_view version;
  std::string_view description;
  Place place;
  List<Tag> tags;
  // In document order.
  List<Path> paths;
  // With ReadOptions::sent_requests.
  List<Path> webhooks;
  // With ReadOptions::connection.
  Span<Server> servers;
  List<SecurityScheme> security_schemes;
  // A copy of v1::Source::lenient.
  bool lenient = false;

  // Storage for the lists that paths, operations and responses point to. The target of a `$ref` is
  // read once, and shared.
  std::deque<std::vector<Operation>> operation_lists;
  std::deque<std::vector<Link>> link_lists;
  std::deque<std::vector<std::string_view>> name_lists;
  std::deque<Path> callbacks;
  std::deque<std::vector<Server>> server_lists;
  std::deque<std::vector<SecurityRequirement>> security_lists;
  int document_count;
  Naming naming;
  // Starts with the diagnostics from reading the documents. An output adds its own.
  Diagnostics diagnostics;
  TypeGraph types;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_API_H_
