#include "clients/cli/rows_command.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "clients/cli/api_tables.h"
#include "clients/cli/result_sink.h"
#include "clients/cli/state_file.h"
#include "clients/cli/table_read.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "re2/re2.h"

namespace apimeta::cli {
namespace {

constexpr std::pair<std::string_view, v1::Comparison> kComparisons[] = {
    {"!=", v1::COMPARISON_NEQ}, {"<>", v1::COMPARISON_NEQ}, {">", v1::COMPARISON_GT},
    {">=", v1::COMPARISON_GTE}, {"<", v1::COMPARISON_LT},   {"<=", v1::COMPARISON_LTE}};

std::string_view Inside(std::string_view text, char open, char close) {
  text = absl::StripAsciiWhitespace(text);
  return text.size() >= 2 && text.front() == open && text.back() == close
             ? text.substr(1, text.size() - 2)
             : text;
}

// JSON leaves some characters as they are that a terminal would obey.
void WriteForTerminal(std::string_view rows, ResultSink& output) {
  for (const std::string_view line : absl::StrSplit(rows, '\n', absl::SkipEmpty()))
    output.Write(Printable(line), "\n");
}

// That of --state, or else of an APIlytics checkpoint. Nothing if the read is not incremental.
absl::StatusOr<std::optional<StateFile>> OpenState(const RowsCommand& command,
                                                   const ApiTables& tables) {
  if (!command.state.empty()) return StateFile::Open(command.state);
  const auto folder = tables.checkpoints().find(tables.tables().front().name());
  if (folder == tables.checkpoints().end()) return std::nullopt;
  const std::string_view path = absl::StripPrefix(folder->second, "file://");
  if (path.empty() || absl::StrContains(path, "://"))
    return absl::InvalidArgumentError(
        "The table's checkpoint has no path on this machine. Give --state FILE.");
  // APIlytics' own files there have another format.
  return StateFile::Open(std::filesystem::path(path) / "apimeta-state.json");
}

absl::Status Print(const RowsCommand& command, ApiTables& tables, ResultSink& output) {
  TableChoice choice = command.choice;
  choice.options.add_only_tables(command.table);
  APIMETA_RETURN_IF_ERROR(tables.Load(choice));
  if (tables.tables().size() != 1)
    return absl::FailedPreconditionError("The server is too old to read rows. Upgrade it.");
  v1::ReadRowsRequest request = tables.RequestFor(tables.tables().front());
  request.MergeFrom(command.request);
  const std::string name = request.table().name();
  APIMETA_ASSIGN_OR_RETURN(std::optional<StateFile> state, OpenState(command, tables));
  if (state) request.set_checkpoint(state->CheckpointOf(name));
  TableRead read(tables, std::move(request));
  const bool is_terminal = isatty(STDOUT_FILENO) != 0;
  const auto write = [&](const v1::ReadRowsResponse& batch) {
    if (is_terminal) {
      WriteForTerminal(batch.rows(), output);
    } else {
      output.Write(batch.rows());
    }
    return output.Flush();
  };
  APIMETA_ASSIGN_OR_RETURN(const std::string checkpoint, read.ReadAll(write));
  if (state) {
    // A pipe or a terminal has nothing to sync.
    if (fsync(STDOUT_FILENO) != 0 && errno != EINVAL && errno != EROFS)
      return absl::ErrnoToStatus(errno, "Cannot write the result");
    APIMETA_RETURN_IF_ERROR(state->Save({{name, checkpoint}}));
  }
  tables.report().Succeed(read.Counts());
  return absl::OkStatus();
}

}  // namespace

std::optional<v1::Predicate> ParsePredicate(std::string_view text) {
  static constexpr LazyRE2 kPredicate = {R"((?is)(.+?)\s*(>=|<=|!=|<>|==?|>|<|\sin\s)(.*))"};
  std::string_view column, sign, value;
  if (!RE2::FullMatch(text, *kPredicate, &column, &sign, &value)) return std::nullopt;
  v1::Predicate predicate;
  predicate.set_column(Inside(column, '"', '"'));
  predicate.set_comparison(v1::COMPARISON_EQ);
  for (const auto& [spelling, comparison] : kComparisons) {
    if (sign == spelling) predicate.set_comparison(comparison);
  }
  std::vector<std::string_view> values = {value};
  if (absl::ascii_isspace(sign.front())) values = absl::StrSplit(Inside(value, '(', ')'), ',');
  for (const std::string_view one : values) predicate.add_values(Inside(one, '\'', '\''));
  return predicate;
}

ExitStatus RunRows(const RowsCommand& command, const CommonOptions& common) {
  ApiTables tables(command.api, common);
  ResultSink output(stdout);
  const absl::Status done = Print(command, tables, output);
  if (done.ok() || output.reader_left()) return kDone;
  tables.report().Fail(done);
  return kFailed;
}

}  // namespace apimeta::cli
