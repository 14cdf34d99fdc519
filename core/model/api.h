#ifndef APIMETA_CORE_MODEL_API_H_
#define APIMETA_CORE_MODEL_API_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/budget.h"
#include "core/document/document_set.h"
#include "core/model/diagnostics.h"
#include "core/model/method.h"
#include "core/model/naming.h"
#include "core/model/type.h"
#include "core/model/type_graph.h"

namespace apimeta {

// The best media type of a request or response among those that have a schema.
struct Body {
  // Empty if none has.
  std::string_view media_type;
  bool is_json = false;
  // Null if there is no schema, or it was not read.
  const Type* type = nullptr;
};

struct Response {
  // "200", "2XX" or "default".
  std::string_view status;
  Body body;
  Place place;
};

struct Operation {
  Method method = Method::kGet;
  // Among the operations of its path, in document order.
  int position = 0;
  std::string_view summary;
  std::string_view description;
  std::vector<std::string_view> tags;
  bool deprecated = false;
  Body request;
  // The success responses, lowest status first.
  std::vector<Response> responses;
  // A response or body could not be read; a warning says why.
  bool incomplete = false;
  Place place;
};

struct Path {
  std::string_view name;
  std::string_view summary;
  std::string_view description;
  // In the order of Method.
  std::vector<Operation> operations;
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
  std::vector<Tag> tags;
  // In document order.
  std::vector<Path> paths;

  int document_count;
  Naming naming;
  // Those of reading. An output adds its own.
  Diagnostics diagnostics;
  TypeGraph types;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_API_H_
