#include "clients/query/run_query.h"

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "clients/query/api_function.h"
#include "clients/query/result_printer.h"
#include "core/base/error.h"
#include "core/base/sql_text.h"
#include "core/base/text.h"
#include "duckdb/common/error_data.hpp"
#include "duckdb/main/config.hpp"
#include "duckdb/parser/sql_statement.hpp"
#include "duckdb/parser/statement/copy_statement.hpp"

namespace apimeta::query {
namespace {

duckdb::unique_ptr<duckdb::DuckDB> OpenDatabase() {
  duckdb::DBConfig config;
  config.options.autoinstall_known_extensions = false;
  config.options.autoload_known_extensions = false;
  // One read at a time, so that a rate limit holds for the whole query.
  config.options.maximum_threads = 1;
  config.options.temporary_directory =
      std::filesystem::temp_directory_path() / absl::StrCat("apimeta-query-", getpid());
  return duckdb::make_uniq<duckdb::DuckDB>(nullptr, &config);
}

// The file that COPY ... TO writes first, which DuckDB leaves behind if the statement fails. It
// writes beside a file that exists.
std::filesystem::path UnfinishedFileOf(const duckdb::SQLStatement& statement) {
  if (statement.type != duckdb::StatementType::COPY_STATEMENT) return {};
  const duckdb::CopyInfo& copy = *statement.Cast<duckdb::CopyStatement>().info;
  std::filesystem::path file = copy.file_path;
  std::error_code unknown;
  if (std::filesystem::exists(file, unknown))
    file.replace_filename("tmp_" + file.filename().string());
  return copy.is_from || std::filesystem::exists(file, unknown) ? std::filesystem::path() : file;
}

class Session {
 public:
  Session(const cli::ApiTables& tables, std::string_view format, cli::ResultSink& output)
      : tables_(tables), format_(format), output_(output), has_view_(tables.tables().size()) {
    AddApiFunction(tables, failure_, *database_, connection_);
  }

  absl::Status Run(const std::string& sql) {
    APIMETA_RETURN_IF_ERROR(StatusOf(*connection_.Query("SET TimeZone = 'UTC'")));
    // A large API has thousands of tables, so only those get a view that the text may be about.
    const std::string text = Lowercased(sql);
    const auto has = [&text](std::string_view word) { return absl::StrContains(text, word); };
    const bool lists_tables =
        has("tables") || has("information_schema") || has("duckdb_") || has("show all");
    APIMETA_RETURN_IF_ERROR(
        AddViews([&](const std::string& name) { return lists_tables || has(Lowercased(name)); }));
    const auto statements = connection_.ExtractStatements(sql);
    if (statements.empty())
      return absl::InvalidArgumentError("--sql has no statement. Try \"show tables\".");
    for (const auto& statement : statements) {
      const std::filesystem::path unfinished = UnfinishedFileOf(*statement);
      absl::Status done = Run(*statement);
      if (done.ok()) continue;
      std::error_code unknown;
      std::filesystem::remove(unfinished, unknown);
      return done;
    }
    return absl::OkStatus();
  }

 private:
  absl::Status StatusOf(duckdb::BaseQueryResult& result) const {
    APIMETA_RETURN_IF_ERROR(failure_);
    return result.HasError() ? absl::InvalidArgumentError(result.GetError()) : absl::OkStatus();
  }

  absl::Status AddViews(absl::FunctionRef<bool(const std::string&)> is_wanted) {
    for (size_t i = 0; i < has_view_.size(); ++i) {
      const v1::SqlTable& table = tables_.tables()[i];
      if (has_view_[i] || std::ranges::all_of(table.columns(), &v1::SqlColumn::hidden) ||
          !is_wanted(table.name()))
        continue;
      has_view_[i] = true;
      APIMETA_RETURN_IF_ERROR(StatusOf(*connection_.Query(
          absl::StrCat("CREATE VIEW IF NOT EXISTS ", SqlQuoted(table.name(), '"'), " AS FROM ",
                       kApiFunction, "(", i, ")"))));
    }
    return absl::OkStatus();
  }

  absl::Status Run(const duckdb::SQLStatement& statement) {
    auto pending = connection_.PendingQuery(statement.Copy(), /*allow_stream_result=*/true);
    if (pending->HasError() && pending->GetErrorType() == duckdb::ExceptionType::CATALOG) {
      // With all the names, DuckDB can offer the nearest.
      APIMETA_RETURN_IF_ERROR(AddViews([](const std::string&) { return true; }));
      pending = connection_.PendingQuery(statement.Copy(), /*allow_stream_result=*/true);
    }
    APIMETA_RETURN_IF_ERROR(StatusOf(*pending));
    const duckdb::unique_ptr<duckdb::QueryResult> result = pending->Execute();
    APIMETA_RETURN_IF_ERROR(StatusOf(*result));
    if (result->properties.return_type == duckdb::StatementReturnType::QUERY_RESULT) {
      PrintResult(*result, format_, output_);
    } else if (result->statement_type == duckdb::StatementType::COPY_STATEMENT) {
      const auto count = result->Fetch();
      if (count)
        tables_.report().Note(Counted(count->GetValue(0, 0).GetValue<int64_t>(), "row") +
                              " copied");
    }
    APIMETA_RETURN_IF_ERROR(output_.Flush());
    return StatusOf(*result);
  }

  const cli::ApiTables& tables_;
  std::string_view format_;
  cli::ResultSink& output_;
  absl::Status failure_;
  duckdb::unique_ptr<duckdb::DuckDB> database_ = OpenDatabase();
  duckdb::Connection connection_{*database_};
  std::vector<bool> has_view_;
};

absl::Status Answer(const cli::QueryCommand& command, cli::ApiTables& tables,
                    cli::ResultSink& output) {
  APIMETA_RETURN_IF_ERROR(tables.Load(command.choice));
  if (!tables.checkpoints().empty())
    tables.report().Note(
        "warning: A query reads all rows, whatever a table's checkpoint says. [unused-setting]");
  try {
    return Session(tables, command.format, output).Run(command.sql);
  } catch (const std::exception& error) {
    return absl::InvalidArgumentError(duckdb::ErrorData(error).Message());
  }
}

}  // namespace

cli::ExitStatus RunQuery(const cli::QueryCommand& command, const cli::CommonOptions& common) {
  cli::ApiTables tables(command.api, common);
  cli::ResultSink output(stdout);
  const absl::Status done = Answer(command, tables, output);
  if (done.ok() || output.reader_left()) return cli::kDone;
  // DuckDB's messages point at the fault on lines of their own.
  const std::vector<std::string_view> lines =
      absl::StrSplit(done.message(), '\n', absl::SkipEmpty());
  tables.report().Fail(absl::Status(done.code(), lines.empty() ? "" : lines.front()));
  for (size_t i = 1; i < lines.size(); ++i) cli::Tell(lines[i]);
  return cli::kFailed;
}

}  // namespace apimeta::query
