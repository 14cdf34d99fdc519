#ifndef APIMETA_CORE_OPENAPI_API_READER_H_
#define APIMETA_CORE_OPENAPI_API_READER_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/base/budget.h"
#include "core/document/document_set.h"
#include "core/model/api.h"
#include "core/openapi/body_reader.h"
#include "core/openapi/call_reader.h"
#include "core/openapi/connection_reader.h"
#include "core/openapi/openapi_version.h"
#include "core/openapi/references.h"
#include "core/openapi/schema_reader.h"

namespace apimeta {

// Fills an Api from the documents loaded so far, and finds out which others it needs. The caller
// must then call TypeGraph::Settle().
class ApiReader {
 public:
  ApiReader(DocumentSet& documents, OpenApiVersion version, const ReadOptions& options,
            Budget& budget, Api& api);

  void Read();

  // Follows references whose documents have now arrived, only to find out which further documents
  // are missing. The Api is unusable afterwards.
  void Explore(std::span<const AbsentReference> arrived);

  // The references into absent documents that were met since the last call.
  std::vector<AbsentReference> TakeAbsent() { return references_.TakeAbsent(); }

 private:
  void ReadInfo();
  void ReadPaths();
  void ReadWebhooks();
  void ReadCallbacks(Place callbacks, Operation& operation);
  Path ReadPath(Place item, MethodSet wanted);
  // Merges the path items into one Path; the first item takes precedence. The caller sets the name
  // and the place.
  Path ReadPathItems(std::span<const Place> items, MethodSet wanted);
  void AddQueryNames(Place holder, Operation& operation);
  void ReadPathItem(Place item, MethodSet wanted, std::span<const Parameter> parameters, Path& path,
                    std::vector<Operation>& operations);
  Operation ReadOperation(Place place, std::span<const Parameter> inherited);
  // Reads the parts of an operation that its path items can supply too, such as servers.
  void ReadInherited(std::span<const Place> items, Operation& operation);
  void ReadResponses(Place responses, Operation& operation);
  // The caller sets the status and the place.
  Response ReadResponse(Place place);
  std::string_view TextAt(Place parent, std::string_view key, size_t max_bytes = kMaxTextBytes);

  DocumentSet& documents_;
  OpenApiVersion version_;
  const ReadOptions& options_;
  Api& api_;
  References references_;
  SchemaReader schemas_;
  CallReader calls_;
  BodyReader bodies_;
  ConnectionReader connection_;
  // The path being read is a webhook or a callback.
  bool is_sent_ = false;
  // Caches, keyed by the target of a `$ref`. A path's key also has the methods that were read.
  absl::flat_hash_map<std::pair<const Value*, std::string>, Path> shared_paths_;
  absl::flat_hash_map<const Value*, Span<std::string_view>> shared_query_names_;
  absl::flat_hash_map<const Value*, Response> shared_responses_;
  absl::flat_hash_map<const Value*, Body> shared_requests_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_API_READER_H_
