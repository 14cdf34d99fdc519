#include "clients/cli/diff_command.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "clients/cli/diff_side.h"
#include "clients/cli/message_file.h"
#include "clients/cli/printer.h"
#include "clients/cli/report.h"
#include "clients/cli/rules_file.h"
#include "clients/cli/runner.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace apimeta::cli {
namespace {

constexpr char kApiWithNothing[] = "{openapi: 3.1.0, paths: {/: {}}}";

absl::StatusOr<v1::JobRequest> RequestOf(const DiffCommand& command) {
  v1::JobRequest job;
  v1::DiffOptions& options = *job.mutable_diff()->mutable_options();
  options = command.options;
  APIMETA_RETURN_IF_ERROR(ReadRulesFile(command.rules_file, *options.mutable_discovery()));
  if (options.discovery().skip_classification() && std::ranges::count(command.fail_on, "pii")) {
    return absl::InvalidArgumentError(
        "--fail-on pii could never fail, since classification is skipped. Drop one of the two.");
  }
  if (command.waivers_file.empty()) return job;
  v1::WaiverFile file;
  APIMETA_RETURN_IF_ERROR(ReadMessageFile(
      command.waivers_file, "a list 'waivers', each with a 'change' and a 'reason'", file));
  *options.mutable_waivers() = file.waivers();
  return job;
}

// The names of the APIs to compare. One API alone has the name "".
absl::StatusOr<std::vector<std::string>> ApisOf(const DiffSide* before, const DiffSide& after) {
  if (before != nullptr && before->is_folder() != after.is_folder())
    return absl::InvalidArgumentError("One of OLD and NEW is a folder, and the other is not.");
  if (!after.is_folder()) return std::vector<std::string>{""};
  std::vector<std::string> apis;
  std::ranges::set_union(before ? before->apis() : std::vector<std::string>(), after.apis(),
                         std::back_inserter(apis));
  if (apis.empty()) return absl::InvalidArgumentError("The folders have no OpenAPI document.");
  return apis;
}

size_t CountOtherFiles(const DiffSide* before, const DiffSide& after) {
  std::vector<std::string> files;
  std::ranges::set_union(before ? before->other_files() : std::vector<std::string>(),
                         after.other_files(), std::back_inserter(files));
  return files.size();
}

bool Has(const DiffSide* side, const std::string& api) {
  return side != nullptr && (api.empty() || std::ranges::binary_search(side->apis(), api));
}

std::string SummaryLine(const v1::DiffSummary& summary) {
  return absl::StrCat(Counted(summary.changes(), "change"), " (", summary.breaking(), " breaking, ",
                      summary.exposing_pii(), " exposing personal data) from ", summary.old_paths(),
                      " to ", Counted(summary.new_paths(), "path"), " with data",
                      summary.waived() > 0 ? absl::StrCat("; ", summary.waived(), " waived") : "");
}

// Compares APIs, and adds up what the gate needs.
class Comparer {
 public:
  Comparer(v1::JobRequest job, const DiffCommand& command, const CommonOptions& common)
      : job_(std::move(job)),
        common_(common),
        runner_(common),
        printer_(job_, command.format, common.verbosity),
        is_used_(job_.diff().options().waivers_size()) {}

  // A side that is null, or lacks the API, has nothing.
  absl::Status Compare(const DiffSide* before, const DiffSide& after, const std::string& api,
                       Report& report) {
    v1::JobRequest job = job_;
    v1::DiffCatalogsRequest& request = *job.mutable_diff();
    request.mutable_options()->set_api(Printable(api));
    request.mutable_options()->set_empty_baseline(!Has(before, api));
    Input was, is;
    if (Has(before, api)) {
      APIMETA_ASSIGN_OR_RETURN(was, before->InputOf(api));
      *request.mutable_old_source() = std::move(was.source);
    }
    is.source.set_text(kApiWithNothing);
    if (Has(&after, api)) {
      APIMETA_ASSIGN_OR_RETURN(is, after.InputOf(api));
    }
    *request.mutable_new_source() = std::move(is.source);

    v1::DiffSummary summary;
    const auto take_batch = [&](const v1::JobBatch& batch) {
      for (const v1::Diagnostic& diagnostic : batch.diff().diagnostics()) report.Add(diagnostic);
      summary = batch.diff().summary();
      const absl::Status written = printer_.Print(batch);
      // The exit status needs the whole result, even if its reader does not.
      return printer_.output().reader_left() ? absl::OkStatus() : written;
    };
    APIMETA_RETURN_IF_ERROR(
        runner_.Run(std::move(job), {was.resolver, is.resolver}, report, take_batch));
    AddUp(summary);
    report.Succeed(SummaryLine(summary));
    return absl::OkStatus();
  }

  void NoteOtherFiles(size_t count) {
    if (count == 0) return;
    total_.add_not_compared(
        absl::StrCat(Counted(count, "file"), " without an API, unless reached by a $ref"));
  }

  // `is_whole` says that every API was compared.
  void Close(bool is_whole, bool has_several) const {
    const Report report("apimeta", common_.verbosity);
    for (size_t i = 0; i < is_used_.size() && is_whole; ++i) {
      if (is_used_[i]) continue;
      report.Note(absl::StrCat("warning: no change fits the waiver of ",
                               Quoted(job_.diff().options().waivers(i).change()), ". Remove it."));
    }
    if (has_several) report.Note("in all: " + SummaryLine(total_));
    if (!total_.not_compared().empty())
      report.Note("not compared: " + absl::StrJoin(total_.not_compared(), "; "));
  }

  const v1::DiffSummary& total() const { return total_; }

 private:
  void AddUp(const v1::DiffSummary& summary) {
    total_.set_old_paths(total_.old_paths() + summary.old_paths());
    total_.set_new_paths(total_.new_paths() + summary.new_paths());
    total_.set_changes(total_.changes() + summary.changes());
    total_.set_breaking(total_.breaking() + summary.breaking());
    total_.set_exposing_pii(total_.exposing_pii() + summary.exposing_pii());
    total_.set_waived(total_.waived() + summary.waived());
    for (const std::string& spot : summary.not_compared()) {
      if (!std::ranges::count(total_.not_compared(), spot)) total_.add_not_compared(spot);
    }
    for (int i = 0; i < std::ssize(is_used_); ++i) {
      const std::string& api = job_.diff().options().waivers(i).api();
      if ((api.empty() || api == summary.api()) &&
          !std::ranges::binary_search(summary.unused_waivers(), i))
        is_used_[i] = true;
    }
  }

  v1::JobRequest job_;
  const CommonOptions& common_;
  Runner runner_;
  Printer printer_;
  std::vector<bool> is_used_;
  v1::DiffSummary total_;
};

absl::StatusOr<ExitStatus> CompareAll(const DiffCommand& command, const CommonOptions& common) {
  APIMETA_ASSIGN_OR_RETURN(v1::JobRequest job, RequestOf(command));
  std::optional<DiffSide> before;
  if (!command.old_spec.empty()) {
    APIMETA_ASSIGN_OR_RETURN(before, DiffSide::Open(command.old_spec, common));
    if (!before->exists() && !command.empty_baseline) {
      return absl::NotFoundError(absl::StrCat(
          InputName(command.old_spec), " does not exist. For a new API, add --empty-baseline."));
    }
    if (!before->exists()) {
      Report("apimeta", common.verbosity)
          .Note(InputName(command.old_spec) + " does not exist, so all of NEW counts as added");
      before.reset();
    }
  }
  APIMETA_ASSIGN_OR_RETURN(const DiffSide after, DiffSide::Open(command.new_spec, common));
  const DiffSide* const old_side = before ? &*before : nullptr;
  APIMETA_ASSIGN_OR_RETURN(const std::vector<std::string> apis, ApisOf(old_side, after));

  Comparer comparer(std::move(job), command, common);
  bool is_whole = true;
  for (const std::string& api : apis) {
    Report report(api.empty() ? "apimeta" : api, common.verbosity);
    const absl::Status compared = comparer.Compare(old_side, after, api, report);
    if (!compared.ok()) report.Fail(compared);
    is_whole &= compared.ok();
  }
  comparer.NoteOtherFiles(CountOtherFiles(old_side, after));
  comparer.Close(is_whole, apis.size() > 1);
  if (!is_whole) return kFailed;
  const v1::DiffSummary& total = comparer.total();
  const auto is_met = [&](const std::string& gate) {
    return (gate == "breaking" ? total.breaking()
            : gate == "pii"    ? total.exposing_pii()
                               : total.changes()) > 0;
  };
  return std::ranges::any_of(command.fail_on, is_met) ? kGateMet : kDone;
}

}  // namespace

ExitStatus RunDiff(const DiffCommand& command, const CommonOptions& common) {
  const absl::StatusOr<ExitStatus> status = CompareAll(command, common);
  if (!status.ok()) Report("apimeta", common.verbosity).Fail(status.status());
  return status.value_or(kFailed);
}

}  // namespace apimeta::cli
