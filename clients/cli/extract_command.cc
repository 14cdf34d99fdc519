#include "clients/cli/extract_command.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "clients/cli/api_tables.h"
#include "clients/cli/file_transaction.h"
#include "clients/cli/input.h"
#include "clients/cli/result_sink.h"
#include "clients/cli/staging_folders.h"
#include "clients/cli/state_file.h"
#include "clients/cli/table_read.h"
#include "core/base/error.h"
#include "core/base/near_names.h"
#include "core/base/text.h"
#include "core/starlake/common/names.h"

namespace apimeta::cli {
namespace {

namespace fs = std::filesystem;

std::string FullName(const v1::StarlakeTable& table) {
  return absl::StrCat(table.domain(), "/", table.name());
}

// With only the attributes of their keys.
absl::StatusOr<std::vector<v1::StarlakeTable>> LoadTables(const ExtractCommand& command,
                                                          StarlakeTask task, const ApiTables& api) {
  v1::ExtractStarlakeRequest& request = *task.request.mutable_starlake();
  request.mutable_options()->set_skip_tables(false);
  request.mutable_options()->set_with_reads(true);
  APIMETA_ASSIGN_OR_RETURN(const std::optional<v1::Corrections> corrections,
                           ReadCorrections(command.corrections));
  if (corrections) *request.mutable_options()->mutable_corrections() = *corrections;
  APIMETA_ASSIGN_OR_RETURN(Input input, OpenInput(task.spec, api.common()));
  *request.mutable_source() = std::move(input.source);
  std::vector<v1::StarlakeTable> tables;
  int outdated = 0;
  const auto take = [&](const v1::JobBatch& batch) {
    for (const v1::StarlakeTable& part : batch.starlake().tables()) {
      if (!part.continued()) tables.emplace_back(part).clear_attributes();
      for (const v1::StarlakeAttribute& attribute : part.attributes()) {
        if (attribute.primary_key() && !tables.empty()) *tables.back().add_attributes() = attribute;
      }
    }
    outdated += std::ranges::count_if(batch.starlake().files(), [](const v1::StarlakeFile& file) {
      return file.state() == v1::STARLAKE_FILE_STATE_CHANGED && !file.continued();
    });
    for (const v1::Diagnostic& diagnostic : batch.starlake().diagnostics()) api.Tell(diagnostic);
    return absl::OkStatus();
  };
  APIMETA_RETURN_IF_ERROR(
      api.runner().Run(std::move(task.request), {input.resolver}, api.report(), take));
  if (outdated > 0) {
    api.report().Note(absl::StrCat(
        "warning: In ", task.folder.string(), ", ", Counted(outdated, "table file"),
        " would change. Run 'apimeta starlake' with the same arguments, or values may not load."));
  }
  return tables;
}

absl::Status KeepChosen(const std::vector<std::string>& chosen,
                        std::vector<v1::StarlakeTable>& tables) {
  const auto is_called = [](const v1::StarlakeTable& table, const std::string& name) {
    return name == table.name() || name == FullName(table);
  };
  for (const std::string& name : chosen) {
    if (std::ranges::any_of(tables, [&](const auto& table) { return is_called(table, name); }))
      continue;
    std::vector<std::string_view> names;
    names.reserve(tables.size());
    for (const v1::StarlakeTable& table : tables) names.push_back(table.name());
    return absl::InvalidArgumentError(
        absl::StrCat("There is no table ", Quoted(name), ".", OfferNearNames(name, names)));
  }
  std::erase_if(tables, [&](const auto& table) {
    return !chosen.empty() && std::ranges::none_of(chosen, [&](const std::string& name) {
      return is_called(table, name);
    });
  });
  return absl::OkStatus();
}

// Rows without their key would replace each other.
absl::Status CheckKeysKept(const v1::StarlakeTable& table, const v1::ReadSummary& summary) {
  for (const v1::DataDifference& difference : summary.differences()) {
    if (difference.kind() == v1::DIFFERENCE_KIND_WRONG_TYPE &&
        std::ranges::count(table.attributes(), difference.field(), &v1::StarlakeAttribute::name) >
            0) {
      return absl::DataLossError(absl::StrCat("The key ", Quoted(difference.field()),
                                              " has values of another type than the document says. "
                                              "Correct its type in the table's file."));
    }
  }
  return absl::OkStatus();
}

class Extraction {
 public:
  Extraction(const ExtractCommand& command, const ApiTables& api, fs::path folder,
             std::optional<StateFile> state)
      : command_(command), api_(api), folder_(std::move(folder)), state_(std::move(state)) {}

  // Returns the number of rows. With none, it writes no file.
  absl::StatusOr<int64_t> Extract(const v1::StarlakeTable& table) {
    if (!starlake::IsFolderName(table.domain()) || !starlake::IsFolderName(table.name()))
      return absl::InternalError("The server gave a name that no file can have.");
    const std::string time = absl::FormatTime("%Y%m%d%H%M%E3S", absl::Now(), absl::UTCTimeZone());
    const fs::path file =
        folder_ / table.domain() /
        absl::StrCat(table.name(), "-", absl::StrReplaceAll(time, {{".", ""}}), ".jsonl");
    RemoveLeftovers(file.parent_path());
    std::map<std::string, std::string> checkpoints;
    APIMETA_ASSIGN_OR_RETURN(const int64_t rows, WriteFile(table, file, checkpoints));
    if (rows > 0) {
      listing_.Write(Printable(file.string()), "\n");
      listing_.Flush().IgnoreError();
    }
    if (state_) APIMETA_RETURN_IF_ERROR(state_->Save(checkpoints));
    return rows;
  }

 private:
  absl::StatusOr<int64_t> WriteFile(const v1::StarlakeTable& table, const fs::path& file,
                                    std::map<std::string, std::string>& checkpoints) const {
    FileTransaction transaction(/*is_durable=*/true);
    int64_t rows = 0;
    const auto write = [&](const v1::ReadRowsResponse& batch) {
      APIMETA_RETURN_IF_ERROR(CheckKeysKept(table, batch.summary()));
      if (batch.row_count() == 0) return absl::OkStatus();
      if (std::exchange(rows, rows + batch.row_count()) == 0)
        APIMETA_RETURN_IF_ERROR(transaction.Stage({file}, {}));
      return transaction.Append(batch.rows());
    };
    for (const v1::SqlTable& planned : table.reads()) {
      const std::string key = absl::StrCat(FullName(table), " ", planned.endpoints(0).path(),
                                           planned.plan().rows_path());
      v1::ReadRowsRequest request = api_.RequestFor(planned);
      if (std::ranges::count(command_.api.post_tables, table.name()) > 0)
        request.mutable_access()->set_allow_post(true);
      if (state_) request.set_checkpoint(state_->CheckpointOf(key));
      APIMETA_ASSIGN_OR_RETURN(checkpoints[key],
                               TableRead(api_, std::move(request)).ReadAll(write));
    }
    APIMETA_RETURN_IF_ERROR(transaction.Commit());
    return rows;
  }

  const ExtractCommand& command_;
  const ApiTables& api_;
  const fs::path folder_;
  std::optional<StateFile> state_;
  ResultSink listing_{stdout};
};

absl::StatusOr<ExitStatus> ExtractAll(const ExtractCommand& command, StarlakeTask task,
                                      ApiTables& api) {
  APIMETA_RETURN_IF_ERROR(api.Open(task.spec, ""));
  std::optional<StateFile> state;
  if (!command.state.empty()) {
    APIMETA_ASSIGN_OR_RETURN(state, StateFile::Open(command.state));
  }
  Extraction extraction(
      command, api,
      command.output_dir.empty() ? task.incoming_folder : fs::path(command.output_dir),
      std::move(state));
  APIMETA_ASSIGN_OR_RETURN(std::vector<v1::StarlakeTable> tables,
                           LoadTables(command, std::move(task), api));
  APIMETA_RETURN_IF_ERROR(KeepChosen(command.tables, tables));
  int64_t all_rows = 0, files = 0, failed = 0;
  for (const v1::StarlakeTable& table : tables) {
    const Report report(FullName(table), api.verbosity());
    const absl::StatusOr<int64_t> rows =
        table.reads().empty()
            ? absl::FailedPreconditionError("The server is too old to read rows. Upgrade it.")
            : extraction.Extract(table);
    if (!rows.ok()) {
      report.Fail(rows.status());
      ++failed;
      continue;
    }
    report.Note(Counted(*rows, "row"));
    all_rows += *rows;
    files += *rows > 0;
  }
  api.report().Succeed(
      absl::StrCat(Counted(all_rows, "row"), " in ", Counted(files, "file"), " from ",
                   Counted(std::ssize(tables) - failed, "table"),
                   failed == 0 ? "" : absl::StrCat("; ", failed, " could not be read")));
  return failed == 0 ? kDone : kFailed;
}

}  // namespace

ExitStatus RunExtract(const ExtractCommand& command, const CommonOptions& common) {
  absl::StatusOr<StarlakeTask> task = PrepareStarlake(command.definitions);
  CommonOptions roomy = common;
  // The limit is there for documents. The user's own tables come on top of it.
  if (task.ok()) roomy.limits.max_call_bytes += task->request.ByteSizeLong();
  ApiTables api(command.api, roomy);
  const absl::StatusOr<ExitStatus> done =
      task.ok() ? ExtractAll(command, *std::move(task), api) : task.status();
  if (done.ok()) return *done;
  api.report().Fail(done.status());
  return kFailed;
}

}  // namespace apimeta::cli
