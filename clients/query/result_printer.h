#ifndef APIMETA_CLIENTS_QUERY_RESULT_PRINTER_H_
#define APIMETA_CLIENTS_QUERY_RESULT_PRINTER_H_

#include <string_view>

#include "clients/cli/result_sink.h"
#include "duckdb/main/query_result.hpp"

namespace apimeta::query {

// Writes the rows of `result` as they come, in the format "table", "csv" or "jsonl". It stops early
// if the output or the result fails.
void PrintResult(duckdb::QueryResult& result, std::string_view format, cli::ResultSink& output);

}  // namespace apimeta::query

#endif  // APIMETA_CLIENTS_QUERY_RESULT_PRINTER_H_
