#include "core/testing/sql_view.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/testing/run_job.h"
#include "gtest/gtest.h"

namespace apimeta {

v1::JobRequest TrinoRequest(std::string_view document) {
  v1::JobRequest request;
  request.mutable_sql_tables()->mutable_source()->set_text(document);
  return request;
}

v1::JobRequest ApilyticsRequest(std::string_view document, std::string_view hocon) {
  v1::JobRequest request = TrinoRequest(document);
  request.mutable_sql_tables()->set_config_text(hocon);
  return request;
}

v1::ExtractSqlTablesResponse SqlTablesOf(const v1::JobRequest& request) {
  const absl::StatusOr<JobRun> run = RunJob(request);
  EXPECT_TRUE(run.ok()) << run.status();
  return run.ok() ? run->result.sql_tables() : v1::ExtractSqlTablesResponse();
}

std::string ShowTables(const v1::JobRequest& request) {
  const auto column = [](std::string* out, const v1::SqlColumn& c) {
    absl::StrAppend(out, c.hidden() ? "~" : "", c.name(), " ", c.type());
  };
  return absl::StrJoin(
      SqlTablesOf(request).tables(), " ", [&](std::string* out, const v1::SqlTable& table) {
        absl::StrAppend(out, table.name(), "(", absl::StrJoin(table.columns(), ", ", column), ")");
      });
}

std::vector<std::string> WarningsOf(const v1::JobRequest& request) {
  const v1::ExtractSqlTablesResponse result = SqlTablesOf(request);
  std::vector<std::string> warnings;
  for (const v1::Diagnostic& diagnostic : result.diagnostics()) {
    if (diagnostic.severity() == v1::SEVERITY_WARNING) warnings.push_back(diagnostic.message());
  }
  return warnings;
}

std::string Fields(std::string_view properties) {
  return absl::StrCat("{properties: {", properties, "}}");
}

std::string ListOf(std::string_view properties) { return "{items: " + Fields(properties) + "}"; }

std::string Query(std::string_view parameters) {
  std::string list = "parameters: [";
  for (const std::string_view entry : absl::StrSplit(parameters, ' ', absl::SkipEmpty())) {
    const std::pair<std::string_view, std::string_view> parts = absl::StrSplit(entry, ':');
    absl::StrAppend(&list, "{name: '", parts.first, "', in: query, schema: {type: ", parts.second,
                    "}}, ");
  }
  return list + "]";
}

}  // namespace apimeta
