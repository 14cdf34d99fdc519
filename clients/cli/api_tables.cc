#include "clients/cli/api_tables.h"

#include <cstdint>
#include <string>
#include <utility>

#include "clients/cli/input.h"
#include "core/base/error.h"

namespace apimeta::cli {

// A stream cannot always go on in a new call, so its calls are long.
ApiTables::ApiTables(const ApiOptions& api, const CommonOptions& common)
    : api_(api),
      common_(WithLongCalls(common)),
      runner_(common_),
      report_("apimeta", common.verbosity) {}

absl::Status ApiTables::Open(const std::string& spec, const std::string& config) {
  report_ = Report(InputName(spec), common_.verbosity);
  APIMETA_ASSIGN_OR_RETURN(access_, ReadApiAccess(api_, config, report_));
  return absl::OkStatus();
}

absl::Status ApiTables::Load(const TableChoice& choice) {
  v1::JobRequest request;
  v1::ExtractSqlTablesRequest& sql = *request.mutable_sql_tables();
  APIMETA_ASSIGN_OR_RETURN(const std::string spec, PrepareTables(choice, sql));
  sql.mutable_options()->set_with_plan(true);
  APIMETA_RETURN_IF_ERROR(Open(spec, choice.config));
  APIMETA_ASSIGN_OR_RETURN(Input input, OpenInput(spec, common_));
  *sql.mutable_source() = std::move(input.source);
  return runner_.Run(std::move(request), {input.resolver}, report_,
                     [this](const v1::JobBatch& batch) {
                       Take(batch.sql_tables());
                       return absl::OkStatus();
                     });
}

void ApiTables::Take(const v1::ExtractSqlTablesResponse& batch) {
  for (const v1::SqlTable& part : batch.tables()) {
    if (tables_.empty() || !tables_.back().continued()) {
      tables_.push_back(part);
    } else {
      tables_.back().mutable_columns()->MergeFrom(part.columns());
      tables_.back().set_continued(part.continued());
    }
  }
  for (const v1::Diagnostic& diagnostic : batch.diagnostics()) Tell(diagnostic);
}

// A large document has many flaws that no read meets, and a read reports those that it does.
void ApiTables::Tell(const v1::Diagnostic& diagnostic) const {
  if (common_.verbosity == Verbosity::kVerbose ||
      diagnostic.code() == v1::DIAGNOSTIC_CODE_UNUSED_SETTING ||
      diagnostic.code() == v1::DIAGNOSTIC_CODE_UNRESOLVED_DOCUMENT)
    report_.Show(diagnostic);
}

v1::ReadRowsRequest ApiTables::RequestFor(const v1::SqlTable& table) const {
  v1::ReadRowsRequest request;
  *request.mutable_table() = table;
  *request.mutable_access() = access_.access;
  AddTableAccess(api_, table, *request.mutable_access());
  request.set_list_requests(api_.shows_requests);
  return request;
}

}  // namespace apimeta::cli
