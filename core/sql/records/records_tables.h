#ifndef APIMETA_CORE_SQL_RECORDS_RECORDS_TABLES_H_
#define APIMETA_CORE_SQL_RECORDS_RECORDS_TABLES_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/sql.pb.h"
#include "core/sql/records/records_sources.h"

namespace apimeta::sql {

// All the tables of the profile `records`, with their names, parents and corrections.
class RecordsTables {
 public:
  // Both must outlive this. Why a path gives no table goes to `diagnostics`.
  static absl::StatusOr<RecordsTables> Of(const Api& api, const v1::Corrections& corrections,
                                          Diagnostics& diagnostics);

  const std::vector<RecordsTable>& all() const { return tables_; }
  // The table that reads just this operation, with no `item`, whether or not it is one of all().
  RecordsTable TableOf(const Path& path, const Operation& operation) const;

  // As WriteRecordsAccess(), with the table's ancestors.
  void WriteAccess(const RecordsTable& planned, v1::SqlTable& table, int depth = 0) const;

 private:
  explicit RecordsTables(const Api& api) : api_(&api) {}

  absl::Status Plan(const v1::Corrections& all_corrections, Diagnostics& diagnostics);
  std::string OfferTables(std::string_view wanted) const;
  absl::Status AddTable(std::string_view name, const v1::TableCorrection& correction);
  absl::Status Correct(std::string_view name, const v1::TableCorrection& correction);
  void FindParent(RecordsTable& table) const;
  absl::Status CorrectParent(RecordsTable& table);

  const Api* api_;
  std::vector<RecordsTable> tables_;
  // Indexes into `tables_`: by a table's name before corrections, by its operation and, for lists,
  // by TemplateOf() its path.
  absl::flat_hash_map<std::string, size_t> by_name_;
  absl::flat_hash_map<std::pair<const Path*, const Operation*>, size_t> by_operation_;
  absl::flat_hash_map<std::string, size_t> lists_;
};

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_RECORDS_RECORDS_TABLES_H_
