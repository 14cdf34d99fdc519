#ifndef APIMETA_CORE_SQL_ENGINES_ENGINE_FILE_H_
#define APIMETA_CORE_SQL_ENGINES_ENGINE_FILE_H_

#include <string>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/sql.pb.h"
#include "core/model/api.h"

namespace apimeta::sql {

// A file that sets up another engine for an API's tables.
class EngineFile {
 public:
  // `api` must outlive the file.
  explicit EngineFile(Api& api) : api_(api) {}
  virtual ~EngineFile() = default;

  // Takes each table, with its plan.
  virtual void Add(const v1::SqlTable& table) = 0;
  virtual absl::StatusOr<std::string> Finish() = 0;

 protected:
  Api& api() const { return api_; }

  // Says "The table 'name' <what>."
  void Warn(const v1::SqlTable& table, const v1::SqlEndpoint& endpoint,
            std::string_view what) const;

  // A page size that the API is known to honour, for an engine that would lose rows if it got
  // smaller pages than it asked for. If the document shows none, it warns and returns 100.
  int SurePageSize(const v1::SqlTable& table, const v1::SqlEndpoint& endpoint) const;
  // For an engine that counts pages from 1: warns if the API's first page is not known.
  void DoubtFirstPage(const v1::SqlTable& table, const v1::SqlEndpoint& endpoint) const;

 private:
  Api& api_;
  // The names of the API's paths. Diagnostics keep views of them, so they must not be copies.
  mutable absl::flat_hash_set<std::string_view> paths_;
};

// Why no engine can page the endpoint, as a clause such as "pages in its body". Otherwise empty.
std::string_view FaultOfPaging(const v1::SqlEndpoint& endpoint);

// The scheme to log in with, or null. `order` lists the acceptable kinds, the preferred first.
// Logins that need several schemes are not considered.
const v1::LoginScheme* ChooseScheme(const v1::EndpointPlan& plan,
                                    std::initializer_list<v1::LoginKind> order);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_ENGINES_ENGINE_FILE_H_
