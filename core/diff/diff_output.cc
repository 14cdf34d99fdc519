#include "core/diff/diff_output.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/diff/blind_spots.h"
#include "core/diff/comparison.h"
#include "core/diff/dataset_changes.h"
#include "core/diff/snapshot.h"
#include "core/diff/waivers.h"
#include "core/discovery/classifier.h"
#include "core/output/batch_queue.h"

namespace apimeta {
namespace {

// A finding, and the reason of its waiver if it has one.
struct Judged {
  const diff::Finding* finding;
  std::string_view waiver_reason;
};

class DiffOutput final : public MessageOutput {
 public:
  DiffOutput(v1::DiffOptions options, Budget& budget)
      : options_(std::move(options)), budget_(budget), waivers_(options_) {}

  absl::Status Open() {
    APIMETA_ASSIGN_OR_RETURN(classifier_, discovery::Classifier::Create(options_.discovery()));
    if (options_.api().size() > kMaxNameBytes)
      return Error(v1::ERROR_REASON_INVALID_REQUEST, "options.api is too long for a name.");
    return waivers_.Check();
  }

  ReadOptions read_options() override { return discovery::TrafficOptions(); }

  absl::Status Start(std::span<Api* const> apis) override {
    before_ = diff::SnapshotOf(*apis[0]);
    after_ = diff::SnapshotOf(*apis[1]);
    comparison_.emplace(*apis[0], *apis[1], *classifier_, budget_);
    APIMETA_RETURN_IF_ERROR(diff::CompareDatasets(before_, after_, *comparison_));
    comparison_->findings().FindReach();
    for (const diff::Finding& finding : comparison_->findings().all()) {
      judged_.push_back({&finding, options_.waivers().empty()
                                       ? ""
                                       : waivers_.ReasonFor(diff::IdOf(finding, *classifier_))});
    }
    std::ranges::stable_sort(judged_, {}, [](const Judged& one) {
      return std::pair(!one.waiver_reason.empty(), one.finding->impact());
    });
    for (int index = options_.empty_baseline() ? 1 : 0; index < 2; ++index)
      diagnostics_.AddWarningsOf(apis[index]->diagnostics, index, VersionPrefix(index));
    for (std::string& spot :
         diff::BlindSpotsOf(after_, !classifier_->is_off(), diagnostics_.warnings()))
      summary_.add_not_compared(std::move(spot));
    return options_.discovery().rules().empty() ? absl::OkStatus() : ReportUnusedRules();
  }

  absl::StatusOr<bool> FillBatch(v1::JobBatch& job_batch) override {
    v1::DiffCatalogsResponse& batch = *job_batch.mutable_diff();
    APIMETA_ASSIGN_OR_RETURN(const bool is_last,
                             batches_.Next([this] { return WriteNext(); }, diagnostics_, batch));
    if (!is_last) return false;
    summary_.set_old_paths(std::ranges::count_if(before_, &diff::Endpoint::has_data));
    summary_.set_new_paths(std::ranges::count_if(after_, &diff::Endpoint::has_data));
    summary_.set_api(options_.api());
    for (const int position : waivers_.Unused()) summary_.add_unused_waivers(position);
    summary_.set_warnings(diagnostics_.warnings());
    *batch.mutable_summary() = summary_;
    return true;
  }

 private:
  // The comparison skips what was removed, whose rules would then seem unused.
  absl::Status ReportUnusedRules() {
    for (const auto& [snapshot, classify] :
         {std::pair(&before_, &diff::Comparison::OldPii), {&after_, &diff::Comparison::NewPii}}) {
      for (const diff::Endpoint& endpoint : *snapshot) {
        for (const auto& [method, exchange] : endpoint.methods) {
          for (const List<discovery::Payload>* payloads : {&exchange.data, &exchange.others}) {
            for (const discovery::Payload& payload : *payloads)
              APIMETA_RETURN_IF_ERROR((*comparison_.*classify)(payload).status());
          }
        }
      }
    }
    classifier_->ReportUnusedFields("either version", diagnostics_);
    return absl::OkStatus();
  }

  absl::StatusOr<bool> WriteNext() {
    if (written_ == judged_.size()) return false;
    const auto [finding, waiver_reason] = judged_[written_++];
    APIMETA_RETURN_IF_ERROR(budget_.CountRecords(1));
    v1::Change change;
    comparison_->findings().Describe(*finding, *classifier_, change);
    change.set_waiver_reason(waiver_reason);
    change.set_api(options_.api());
    if (waiver_reason.empty()) {
      summary_.set_changes(summary_.changes() + 1);
      summary_.set_breaking(summary_.breaking() + finding->difference->is_breaking);
      summary_.set_exposing_pii(summary_.exposing_pii() + (finding->exposed != 0));
    } else {
      summary_.set_waived(summary_.waived() + 1);
    }
    v1::DiffCatalogsResponse& batch = batches_.RoomFor(change.ByteSizeLong());
    *batch.add_changes() = std::move(change);
    return true;
  }

  const v1::DiffOptions options_;
  Budget& budget_;
  std::unique_ptr<discovery::Classifier> classifier_;
  diff::Waivers waivers_;
  diff::Snapshot before_;
  diff::Snapshot after_;
  std::optional<diff::Comparison> comparison_;
  std::vector<Judged> judged_;
  size_t written_ = 0;
  Diagnostics diagnostics_;
  BatchQueue<v1::DiffCatalogsResponse> batches_;
  v1::DiffSummary summary_;
};

}  // namespace

std::string_view VersionPrefix(int source_index) {
  return source_index == 0 ? "In the old version: " : "In the new version: ";
}

absl::StatusOr<std::unique_ptr<Output>> NewDiffOutput(v1::DiffOptions options, Budget& budget) {
  auto output = std::make_unique<DiffOutput>(std::move(options), budget);
  APIMETA_RETURN_IF_ERROR(output->Open());
  return output;
}

}  // namespace apimeta
