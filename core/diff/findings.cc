#include "core/diff/findings.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/crc/crc32c.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "core/base/list.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/model/diagnostics.h"
#include "core/model/locator.h"

namespace apimeta::diff {

size_t Findings::AddRoot(std::string_view dataset, std::string call, v1::Direction direction) {
  spots_.push_back({dataset, direction, std::move(call), {}, 0, spots_.size()});
  return spots_.size() - 1;
}

size_t Findings::AddSpot(size_t outer, std::string_view step) {
  const Spot& from = spots_[outer];
  spots_.push_back({.step = std::string(step),
                    .outer = {outer},
                    .named_outer = from.step.empty() ? from.named_outer : outer,
                    .root = from.root});
  return spots_.size() - 1;
}

void Findings::Add(size_t spot, std::string_view step, const Difference* difference,
                   Subject subject, discovery::PiiSet exposed) {
  CountSteps();
  Finding*& finding =
      known_[{subject.old_place.value, subject.new_place.value, subject.scope, difference}];
  if (finding == nullptr) {
    finding = &findings_.emplace_back(difference, 0, std::move(subject));
    finding->step = step;
  }
  finding->exposed |= exposed;
  finding->spots.push_back(spot);
}

void Findings::FindReach() {
  std::vector<DatasetReach::Node> nodes;
  nodes.reserve(spots_.size());
  for (const Spot& spot : spots_) nodes.push_back({spot.dataset, spot.outer});
  // A finding of several spots gets a node that they all hold.
  absl::flat_hash_map<absl::Span<const size_t>, size_t> shared;
  std::vector<size_t> wanted;
  for (Finding& finding : findings_) {
    CountSteps(finding.spots.size());
    finding.node = finding.spots.size() == 1
                       ? finding.spots.front()
                       : shared.try_emplace(finding.spots, nodes.size()).first->second;
    if (finding.node == nodes.size()) nodes.push_back({.outer = finding.spots});
    wanted.push_back(finding.node);
  }
  reach_.emplace(nodes, wanted);
}

std::string Findings::WayTo(const Finding& finding) const {
  std::vector<std::string_view> names = {finding.step};
  size_t bytes = finding.step.size();
  const Spot* at = &spots_[finding.spots.front()];
  for (; !at->outer.empty() && bytes < kMaxNameBytes; at = &spots_[at->named_outer]) {
    if (at->step.empty()) continue;
    names.push_back(at->step);
    bytes += at->step.size() + 1;
  }
  return absl::StrCat(spots_[at->root].step, bytes == 0 ? "" : ": ",
                      absl::StrJoin(names.rbegin(), names.rend(), "."));
}

void Findings::Describe(const Finding& finding, const discovery::Classifier& classifier,
                        v1::Change& change) const {
  const Difference& difference = *finding.difference;
  const Subject& subject = finding.subject;
  change.set_kind(difference.kind);
  change.set_impact(finding.impact());
  change.set_class_name(CutText(subject.class_name, kMaxNameBytes));
  change.set_field(subject.field);
  change.set_old_value(difference.old_value);
  change.set_new_value(difference.new_value);
  for (const std::string_view name : classifier.NamesOf(finding.exposed))
    change.add_exposed_pii(name);
  change.mutable_removed_values()->Add(difference.removed_values.begin(),
                                       difference.removed_values.end());
  change.mutable_added_values()->Add(difference.added_values.begin(),
                                     difference.added_values.end());
  if (subject.old_place.value) Locator().Locate(subject.old_place, *change.mutable_old_location());
  if (subject.new_place.value) Locator().Locate(subject.new_place, *change.mutable_new_location());
  change.set_reached_by(WayTo(finding));
  for (const std::string_view dataset : reach_->Nearest(finding.node)) change.add_datasets(dataset);
  change.set_dataset_count(reach_->Count(finding.node));
  change.set_id(IdOf(finding, classifier));
  change.set_direction(spots_[spots_[finding.spots.front()].root].direction);
}

std::string IdOf(const Finding& finding, const discovery::Classifier& classifier) {
  const Difference& difference = *finding.difference;
  std::string kind = absl::AsciiStrToLower(
      absl::StripPrefix(v1::ChangeKind_Name(difference.kind), "CHANGE_KIND_"));
  std::ranges::replace(kind, '_', '-');
  const std::string values = absl::StrCat(difference.old_value, "\n", difference.new_value, "\n",
                                          absl::StrJoin(classifier.NamesOf(finding.exposed), " "));
  const uint32_t digest = static_cast<uint32_t>(absl::ComputeCrc32c(
                              absl::StrCat(values, finding.subject.circumstances))) >>
                          8;
  return absl::StrCat(kind, " ", Printable(finding.subject.id), " @",
                      absl::Hex(digest, absl::kZeroPad6));
}

}  // namespace apimeta::diff
