#include "clients/cli/starlake_command.h"

#include <cstdio>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "clients/cli/input.h"
#include "clients/cli/report.h"
#include "clients/cli/result_sink.h"
#include "clients/cli/rules_file.h"
#include "clients/cli/runner.h"
#include "clients/cli/starlake_files.h"
#include "clients/cli/starlake_listing.h"
#include "clients/cli/starlake_project.h"
#include "core/base/error.h"

namespace apimeta::cli {
namespace {

absl::StatusOr<ExitStatus> Extract(StarlakeTask task, const StarlakeCommand& command,
                                   CommonOptions common, Report& report) {
  const bool dry_run = command.dry_run || command.check;
  APIMETA_ASSIGN_OR_RETURN(Input input, OpenInput(task.spec, common));
  *task.request.mutable_starlake()->mutable_source() = std::move(input.source);
  // The limit is there for documents. The user's own tables come on top of it.
  common.limits.max_call_bytes += task.request.ByteSizeLong();
  StarlakeFiles files(task.folder, task.request.starlake(), dry_run);
  StarlakeListing listing(task.folder, common.verbosity);
  v1::StarlakeSummary summary;
  const auto take_batch = [&](const v1::JobBatch& batch) {
    for (const v1::Diagnostic& diagnostic : batch.starlake().diagnostics()) report.Add(diagnostic);
    summary = batch.starlake().summary();
    listing.Add(batch.starlake());
    return files.Add(batch.starlake());
  };
  APIMETA_RETURN_IF_ERROR(
      Runner(common).Run(std::move(task.request), {input.resolver}, report, take_batch));
  APIMETA_RETURN_IF_ERROR(files.Commit());

  ResultSink output(stdout);
  if (absl::Status listed = listing.WriteTo(output); !listed.ok() && !output.reader_left())
    return listed;
  const bool fails_check = command.check && listing.has_changes();
  const std::string_view outcome = fails_check ? " (out of date; run without --check to write them)"
                                   : command.check ? " (up to date)"
                                   : dry_run       ? " (dry run: nothing was written)"
                                                   : "";
  report.Succeed(absl::StrCat(Counted(summary.domains(), "domain"), ", ",
                              Counted(summary.tables(), "table"), ", ",
                              Counted(summary.attributes(), "attribute"), Provenance(summary),
                              "; files: ", listing.Tally(), outcome));
  return fails_check ? kGateMet : kDone;
}

}  // namespace

absl::StatusOr<StarlakeTask> PrepareStarlake(const StarlakeCommand& command) {
  APIMETA_ASSIGN_OR_RETURN(const StarlakeProject project, StarlakeProject::Find(command.config));
  StarlakeTask task = {command.spec, command.output_dir, project.incoming_folder()};
  v1::ExtractStarlakeRequest& request = *task.request.mutable_starlake();
  if (!command.config.empty()) {
    APIMETA_ASSIGN_OR_RETURN(*request.mutable_config(), project.ReadConfig(command.config));
  }
  if (task.spec.empty()) {
    APIMETA_ASSIGN_OR_RETURN(task.spec, project.DocumentOf(request.config().connection_ref()));
  }
  if (task.folder.empty()) task.folder = project.load_folder();
  *request.mutable_options() = command.options;
  APIMETA_RETURN_IF_ERROR(
      ReadRulesFile(command.rules_file, *request.mutable_options()->mutable_discovery()));
  request.mutable_options()->set_include_files(true);
  request.mutable_options()->set_skip_tables(true);
  APIMETA_RETURN_IF_ERROR(AddExistingFiles(task.folder, request));
  return task;
}

ExitStatus RunStarlake(const StarlakeCommand& command, const CommonOptions& common) {
  absl::StatusOr<StarlakeTask> task = PrepareStarlake(command);
  Report report(task.ok() ? InputName(task->spec) : "apimeta", common.verbosity);
  const absl::StatusOr<ExitStatus> done =
      task.ok() ? Extract(*std::move(task), command, common, report) : task.status();
  if (done.ok()) return *done;
  report.Fail(done.status());
  return kFailed;
}

}  // namespace apimeta::cli
