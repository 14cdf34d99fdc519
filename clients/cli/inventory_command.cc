#include "clients/cli/inventory_command.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "clients/cli/inventory_sources.h"
#include "clients/cli/printer.h"
#include "clients/cli/report.h"
#include "clients/cli/rules_file.h"
#include "clients/cli/runner.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace apimeta::cli {
namespace {

std::string SummaryLine(const v1::InventorySummary& summary) {
  const auto unless_none = [](int count, const std::string& text) {
    return count == 0 ? "" : "; " + text;
  };
  return absl::StrCat(
      Counted(summary.apis(), "API"), ", ", Counted(summary.datasets(), "dataset"), ", ",
      Counted(summary.calls(), "call"), " (", summary.calls_with_pii(), " with personal data), ",
      Counted(summary.entities(), "shared entity", "shared entities"), ", ",
      Counted(summary.references(), "reference"), " between APIs",
      unless_none(summary.failed(), Counted(summary.failed(), "API") + " could not be read"),
      unless_none(summary.skipped(), Counted(summary.skipped(), "other file") + " skipped"));
}

absl::StatusOr<ExitStatus> Build(const InventoryCommand& command, const CommonOptions& common,
                                 Report& report) {
  v1::JobRequest job;
  v1::BuildInventoryRequest& request = *job.mutable_inventory();
  *request.mutable_options() = command.options;
  APIMETA_RETURN_IF_ERROR(
      ReadRulesFile(command.rules_file, *request.mutable_options()->mutable_discovery()));
  InventorySources sources(common, request);
  if (!command.manifest_file.empty())
    APIMETA_RETURN_IF_ERROR(sources.AddManifest(command.manifest_file));
  for (const std::string& spec : command.specs) APIMETA_RETURN_IF_ERROR(sources.Add(spec));
  constexpr std::string_view kNone = "No OpenAPI document was found.";
  if (request.apis().empty()) return absl::NotFoundError(kNone);

  Printer printer(job, command.format, common.verbosity);
  v1::InventorySummary summary;
  const int count = request.apis_size();
  const auto take_batch = [&](const v1::JobBatch& batch) {
    for (const v1::Diagnostic& warning : batch.inventory().diagnostics()) {
      // The summary counts the files that were skipped, and each API's entry has its error.
      if (warning.code() != v1::DIAGNOSTIC_CODE_API_UNREADABLE ||
          (warning.severity() == v1::SEVERITY_INFO && common.verbosity == Verbosity::kVerbose))
        report.Add(warning);
    }
    for (const v1::InventoryApi& api : batch.inventory().apis()) {
      if (!api.error().empty() && api.source_index() >= 0 && api.source_index() < count)
        Report(sources.NameOf(api.source_index()), common.verbosity)
            .Fail(absl::UnknownError(api.error()));
    }
    summary = batch.inventory().summary();
    return printer.Print(batch);
  };
  const absl::Status done =
      Runner(common).Run(std::move(job), sources.resolvers(), report, take_batch);
  if (printer.output().reader_left()) return kDone;
  APIMETA_RETURN_IF_ERROR(done);
  if (summary.apis() + summary.failed() == 0) return absl::NotFoundError(kNone);
  report.Succeed(SummaryLine(summary));
  return summary.failed() == 0 ? kDone : kFailed;
}

}  // namespace

std::vector<std::string> InventoryFormatNames() {
  return {"summary", "jsonl", "pii-csv", "html", "datahub", "openmetadata"};
}

ExitStatus RunInventory(const InventoryCommand& command, const CommonOptions& common) {
  Report report("apimeta", common.verbosity);
  const absl::StatusOr<ExitStatus> status = Build(command, common, report);
  if (!status.ok()) report.Fail(status.status());
  return status.value_or(kFailed);
}

}  // namespace apimeta::cli
