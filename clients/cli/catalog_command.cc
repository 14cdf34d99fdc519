#include "clients/cli/catalog_command.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <thread>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "clients/cli/allocator.h"
#include "clients/cli/input.h"
#include "clients/cli/jobs_ahead.h"
#include "clients/cli/printer.h"
#include "clients/cli/report.h"
#include "clients/cli/rules_file.h"
#include "clients/cli/runner.h"
#include "core/base/error.h"
#include "core/base/wire_writer.h"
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

// Every id of a catalog starts with that of its platform, which is its first node.
std::string PlatformIdIn(std::string_view first_batch) {
  const std::string_view catalog = WithoutWireHeader(first_batch);
  v1::Node platform;
  const bool has_node = FirstWireField(catalog) == v1::ExtractCatalogResponse::kNodesFieldNumber &&
                        platform.ParseFromString(WithoutWireHeader(catalog));
  return has_node ? platform.id() : "";
}

// Files in this process are mapped side by side. Other SPECs may wait on a server or a producer.
size_t LanesFor(const CatalogCommand& command, const CommonOptions& common) {
  constexpr size_t kMostLanes = 4;
  const auto is_file = [](const std::string& spec) {
    std::error_code ignored;
    return spec != "-" && std::filesystem::is_regular_file(spec, ignored);
  };
  if (!common.server.empty() || !std::ranges::all_of(command.specs, is_file)) return 1;
  // A job that runs ahead would use up its time in waiting for its turn.
  if (common.deadline_seconds ||
      common.limits.call_timeout_seconds != Limits().call_timeout_seconds)
    return 1;
  return std::min<size_t>({command.specs.size(), std::thread::hardware_concurrency(), kMostLanes});
}

// Writes one catalog after another.
class CatalogPrinter {
 public:
  CatalogPrinter(v1::JobRequest& request, const CatalogCommand& command,
                 const CommonOptions& common)
      : format_(command.format), printer_(request, command.format, common.verbosity) {}

  const ResultSink& output() const { return printer_.output(); }

  // `run` passes the batches of the SPEC's job to its argument.
  absl::Status Print(const std::string& name, Report& report,
                     absl::FunctionRef<absl::Status(SerializedBatchHandler)> run) {
    v1::CatalogSummary summary;
    bool is_first = true;
    APIMETA_RETURN_IF_ERROR(run([&](const std::string& bytes) -> absl::Status {
      if (std::exchange(is_first, false)) WarnOfSameIds(PlatformIdIn(bytes), name, report);
      APIMETA_ASSIGN_OR_RETURN(const v1::JobBatch* batch, printer_.PrintSerialized(bytes));
      for (const v1::Diagnostic& diagnostic : batch->catalog().diagnostics())
        report.Add(diagnostic);
      summary = batch->catalog().summary();
      return absl::OkStatus();
    }));
    if (format_ == "mermaid" && output().bytes_written() > render::kLargestDiagram) {
      report.Note(
          "warning: Mermaid draws no diagram this large by default. Narrow it with --only-schema "
          "or --only-pii.");
    }
    if (summary.fields() > 0) report.Note(MetricsLine(summary));
    report.Succeed(SummaryLine(summary));
    return absl::OkStatus();
  }

 private:
  void WarnOfSameIds(std::string_view platform_id, const std::string& name, const Report& report) {
    const auto [first, is_new] = names_by_platform_.try_emplace(std::string(platform_id), name);
    if (is_new) return;
    report.Note(absl::StrCat("warning: it gives the same ids as ", first->second,
                             ", since both start with ", Quoted(platform_id),
                             ". 'apimeta inventory --format jsonl' keeps them apart."));
  }

  const std::string format_;
  Printer printer_;
  std::map<std::string, std::string> names_by_platform_;
};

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
  CatalogPrinter printer(common_request, command, common);
  const auto run_job = [&](size_t index, const Runner& runner,
                           SerializedBatchHandler on_batch) -> absl::Status {
    APIMETA_ASSIGN_OR_RETURN(Input input, OpenInput(command.specs[index], common));
    v1::JobRequest request = common_request;
    *request.mutable_catalog()->mutable_source() = std::move(input.source);
    const Report progress(InputName(command.specs[index]), common.verbosity);
    return runner.RunSerialized(std::move(request), {input.resolver}, progress, on_batch);
  };
  ReuseFreedMemory(64);
  std::optional<JobsAhead> ahead;
  std::optional<Runner> runner;
  if (const size_t lanes = LanesFor(command, common); lanes > 1) {
    ahead.emplace(command.specs.size(), lanes, common, run_job);
  } else {
    runner.emplace(common);
  }

  ExitStatus exit_status = kDone;
  for (size_t i = 0; i < command.specs.size() && !printer.output().failed(); ++i) {
    const std::string name = InputName(command.specs[i]);
    Report report(name, common.verbosity);
    const absl::Status done = printer.Print(name, report, [&](SerializedBatchHandler on_batch) {
      return runner ? run_job(i, *runner, on_batch) : ahead->TakeNext(on_batch);
    });
    if (!done.ok() && !printer.output().reader_left()) {
      report.Fail(done);
      exit_status = kFailed;
    }
  }
  return exit_status;
}

}  // namespace apimeta::cli
