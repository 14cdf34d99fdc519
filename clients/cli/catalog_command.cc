#include "clients/cli/catalog_command.h"

#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "clients/cli/input.h"
#include "clients/cli/printer.h"
#include "clients/cli/report.h"
#include "clients/cli/rules_file.h"
#include "clients/cli/runner.h"
#include "core/base/error.h"
#include "core/render/mermaid_format.h"

namespace apimeta::cli {
namespace {

std::string MetricsLine(const v1::CatalogSummary& summary) {
  return absl::StrFormat(
      "fields: %.0f%% described, %.0f%% typed, %.0f%% PII; datasets: %d with PII, %d with a key; "
      "%s",
      100 * summary.described().share(), 100 * summary.typed().share(), 100 * summary.pii().share(),
      summary.datasets_with_pii(), summary.datasets_with_key(),
      Counted(summary.references(), "reference"));
}

std::string SummaryLine(const v1::CatalogSummary& summary) {
  return absl::StrCat(Counted(summary.schemas(), "schema"), ", ",
                      Counted(summary.datasets(), "dataset"), ", ",
                      Counted(summary.classes(), "class", "classes"), ", ",
                      Counted(summary.fields(), "field"), Provenance(summary));
}

void WarnOfSameIds(const v1::ExtractCatalogResponse& batch, const std::string& spec,
                   std::map<std::string, std::string>& specs_by_platform, const Report& report) {
  if (batch.nodes().empty() || batch.nodes(0).type() != v1::NODE_TYPE_DATA_PLATFORM) return;
  const auto [first, is_new] = specs_by_platform.try_emplace(batch.nodes(0).id(), spec);
  if (is_new) return;
  report.Note(absl::StrCat("warning: it gives the same ids as ", first->second,
                           ", since both are the platform ", Quoted(batch.nodes(0).name()),
                           ". 'apimeta inventory --format jsonl' keeps them apart."));
}

}  // namespace

std::vector<std::string> CatalogFormatNames() { return {"tree", "jsonl", "csv", "mermaid"}; }

ExitStatus RunCatalog(const CatalogCommand& command, const CommonOptions& common) {
  v1::JobRequest common_request;
  v1::CatalogOptions& options = *common_request.mutable_catalog()->mutable_options();
  options = command.options;
  if (const absl::Status read = ReadRulesFile(command.rules_file, *options.mutable_discovery());
      !read.ok()) {
    Report("apimeta", common.verbosity).Fail(read);
    return kFailed;
  }
  const Runner runner(common);
  Printer printer(common_request, command.format, common.verbosity);
  const Output& output = printer.output();

  // Every id starts with that of its platform.
  std::map<std::string, std::string> specs_by_platform;
  const auto write_catalog = [&](const std::string& spec, Report& report) -> absl::Status {
    APIMETA_ASSIGN_OR_RETURN(Input input, OpenInput(spec, common));
    v1::JobRequest request = common_request;
    *request.mutable_catalog()->mutable_source() = std::move(input.source);
    v1::CatalogSummary summary;
    const auto write_batch = [&](const v1::JobBatch& batch) -> absl::Status {
      for (const v1::Diagnostic& diagnostic : batch.catalog().diagnostics()) report.Add(diagnostic);
      summary = batch.catalog().summary();
      WarnOfSameIds(batch.catalog(), InputName(spec), specs_by_platform, report);
      return printer.Print(batch);
    };
    APIMETA_RETURN_IF_ERROR(runner.Run(std::move(request), {input.resolver}, report, write_batch));
    if (command.format == "mermaid" && output.bytes_written() > render::kLargestDiagram) {
      report.Note(
          "warning: Mermaid draws no diagram this large by default. Narrow it with --only-schema "
          "or --only-pii.");
    }
    if (summary.fields() > 0) report.Note(MetricsLine(summary));
    report.Succeed(SummaryLine(summary));
    return absl::OkStatus();
  };

  ExitStatus exit_status = kDone;
  for (const std::string& spec : command.specs) {
    Report report(InputName(spec), common.verbosity);
    const absl::Status done = write_catalog(spec, report);
    if (!done.ok() && !output.reader_left()) {
      report.Fail(done);
      exit_status = kFailed;
    }
    if (output.failed()) break;
  }
  return exit_status;
}

}  // namespace apimeta::cli
