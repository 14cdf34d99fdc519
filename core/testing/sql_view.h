#ifndef APIMETA_CORE_TESTING_SQL_VIEW_H_
#define APIMETA_CORE_TESTING_SQL_VIEW_H_

#include <string>
#include <string_view>
#include <vector>

#include "apimeta/v1/job.pb.h"

namespace apimeta {

// The request for Trino's tables of a document.
v1::JobRequest TrinoRequest(std::string_view document);
v1::JobRequest ApilyticsRequest(std::string_view document, std::string_view hocon = "");

// The whole result. A failed job fails the test.
v1::ExtractSqlTablesResponse SqlTablesOf(const v1::JobRequest& request);

// "pets(id bigint, ~page bigint) toys(...)", where '~' marks a hidden column.
std::string ShowTables(const v1::JobRequest& request);

std::vector<std::string> WarningsOf(const v1::JobRequest& request);

// Flow-style pieces of a document. `parameters` is such as "page:integer q:string".
std::string Fields(std::string_view properties);
std::string ListOf(std::string_view properties);
std::string Query(std::string_view parameters);

}  // namespace apimeta

#endif  // APIMETA_CORE_TESTING_SQL_VIEW_H_
