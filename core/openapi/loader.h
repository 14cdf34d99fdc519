#ifndef APIMETA_CORE_OPENAPI_LOADER_H_
#define APIMETA_CORE_OPENAPI_LOADER_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/resolver.pb.h"
#include "apimeta/v1/source.pb.h"
#include "core/base/budget.h"
#include "core/document/document_set.h"
#include "core/model/api.h"
#include "core/openapi/api_reader.h"
#include "core/openapi/openapi_version.h"

namespace apimeta {

// Gathers the documents of one source, a level of references at a time, and makes its Api.
// Advance(), Supply() and Decline() are as in Job.
class Loader {
 public:
  // Moves the documents out of `source`, so source() does not have them.
  static absl::StatusOr<std::unique_ptr<Loader>> Create(v1::Source source, ReadOptions options,
                                                        Budget& budget);

  const v1::Source& source() const { return source_; }

  absl::StatusOr<std::vector<v1::DocumentRequest>> Advance();
  absl::Status Supply(const v1::DocumentRequest& request, std::string content,
                      std::string_view final_uri);
  void Decline(const v1::DocumentRequest& request, absl::Status why);

  // Complete once Advance() has returned no requests.
  Api& api() { return *api_; }

 private:
  Loader(v1::Source source, ReadOptions options, Budget& budget)
      : source_(std::move(source)), options_(std::move(options)), budget_(budget) {}

  absl::Status TakeDocuments();
  absl::Status AddMain(std::string content, std::string_view final_uri);
  absl::Status AddReferenced(const std::string& uri, std::string content,
                             std::string_view final_uri);
  void ReadFromStart();
  // Adds requests for the documents that `waiting_` needs, or takes them from those sent up front.
  // Returns whether any document had not been asked for before.
  absl::StatusOr<bool> AskForWaiting(std::vector<v1::DocumentRequest>& requests);
  // Sentences that help to provide a missing document, each after a space.
  std::string HintsFor(const AbsentReference& missing) const;
  absl::Status Finish();

  v1::Source source_;
  ReadOptions options_;
  Budget& budget_;

  std::string base_uri_;
  std::optional<std::string> main_content_;
  absl::Status main_failure_;
  absl::flat_hash_map<std::string, std::string> sent_up_front_;
  // Each URI that was asked for, with the error if its document is unavailable.
  absl::flat_hash_map<std::string, absl::Status> asked_;

  OpenApiVersion version_ = OpenApiVersion::k30;
  std::unique_ptr<DocumentSet> documents_;
  std::unique_ptr<Api> api_;
  std::unique_ptr<ApiReader> reader_;
  std::vector<AbsentReference> waiting_;
  bool finished_ = false;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_LOADER_H_
