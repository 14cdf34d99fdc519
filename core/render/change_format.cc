#include "core/render/change_format.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/text.h"

namespace apimeta::render {
namespace {

constexpr int kDatasetsListed = 3;
constexpr size_t kLongestValue = 200;

std::string_view TitleOf(const v1::Change& change) {
  const v1::Impact impact = change.impact();
  if (!change.waiver_reason().empty()) return "Waived";
  return impact == v1::IMPACT_BREAKING ? "Breaking"
         : impact == v1::IMPACT_PII    ? "Newly exposed personal data"
                                       : "Compatible";
}

bool IsAboutCall(const v1::Change& change) {
  return change.class_name().empty() && change.field().empty();
}

class ChangeFormat : public Format {
 public:
  ChangeFormat(TextSink& sink, bool markdown) : sink_(sink), markdown_(markdown) {}

 private:
  absl::Status Plan(const v1::JobBatch& job_batch) override;
  void StartSection(const v1::Change& change);
  void WriteClose(const v1::DiffSummary& summary);
  void Write(const v1::Change& change);
  // A name or a value from a document, as it may stand in this format.
  std::string Literal(std::string_view text) const;
  std::string Sentence(const v1::Change& change) const;

  TextSink& sink_;
  const bool markdown_;
  std::string_view section_;
};

std::string ChangeFormat::Literal(std::string_view text) const {
  const std::string_view start = CutText(text, kLongestValue);
  std::string plain = absl::StrCat(Printable(start), start == text ? "" : "...");
  if (!markdown_) return plain;
  // In a code span nothing is markup, a link or a mention.
  std::string fence = "`";
  while (absl::StrContains(plain, fence)) fence += '`';
  const std::string_view pad = fence.size() > 1 || plain.empty() ? " " : "";
  return absl::StrCat(fence, pad, plain, pad, fence);
}

std::string ChangeFormat::Sentence(const v1::Change& change) const {
  const std::string was = Literal(change.old_value()), is = Literal(change.new_value());
  const std::string dataset = Literal(change.datasets().empty() ? "" : change.datasets(0));
  const std::string_view dot = change.class_name().empty() || change.field().empty() ? "" : ".";
  const std::string field =
      Literal(IsAboutCall(change) ? change.reached_by()
                                  : absl::StrCat(change.class_name(), dot, change.field()));
  switch (change.kind()) {
    case v1::CHANGE_KIND_DATASET_ADDED:
      return absl::StrCat("dataset ", dataset, " added: ", is);
    case v1::CHANGE_KIND_DATASET_REMOVED:
      return absl::StrCat("dataset ", dataset, " removed: ", was);
    case v1::CHANGE_KIND_VERSION_CHANGED:
      return absl::StrCat("dataset ", dataset, " moved from ", was, " to ", is);
    case v1::CHANGE_KIND_METHOD_ADDED:
      return absl::StrCat(is, " now returns data");
    case v1::CHANGE_KIND_METHOD_REMOVED:
      return absl::StrCat(was, " no longer returns data");
    case v1::CHANGE_KIND_FIELD_ADDED:
      return absl::StrCat(field, " added: ", is);
    case v1::CHANGE_KIND_FIELD_REMOVED:
      return absl::StrCat(field, " removed; it was ", was);
    case v1::CHANGE_KIND_ENUM_CHANGED:
      return absl::StrCat(field, change.new_value().empty() ? "" : " may now be " + is,
                          change.new_value().empty() || change.old_value().empty() ? "" : ", and",
                          change.old_value().empty() ? "" : " is no longer " + was);
    case v1::CHANGE_KIND_CLASSIFICATION_CHANGED:
      return absl::StrCat(field, " is now ", change.new_value().empty() ? "unclassified" : is,
                          ", was ", change.old_value().empty() ? "unclassified" : was);
    case v1::CHANGE_KIND_ALTERNATIVE_ADDED:
      return absl::StrCat(field, " may now be ", is);
    case v1::CHANGE_KIND_ALTERNATIVE_REMOVED:
      return absl::StrCat(field, " is no longer ", was);
    case v1::CHANGE_KIND_LOGIN_REMOVED:
      return absl::StrCat(field, " no longer needs a login");
    case v1::CHANGE_KIND_PAYLOAD_ADDED:
      return absl::StrCat(field, " has a new ", is);
    case v1::CHANGE_KIND_PAYLOAD_REMOVED:
      return absl::StrCat(field, " no longer has the ", was);
    default:
      return absl::StrCat(field, " is now ", is, ", was ", was);
  }
}

void ChangeFormat::StartSection(const v1::Change& change) {
  if (section_.empty() && !change.api().empty())
    sink_.Write(markdown_ ? "## " : "== ", Literal(change.api()), "\n\n");
  sink_.Write(section_.empty() ? "" : "\n", markdown_ ? "### " : "", TitleOf(change),
              markdown_ ? "\n\n" : "\n");
  section_ = TitleOf(change);
}

void ChangeFormat::WriteClose(const v1::DiffSummary& summary) {
  if (markdown_) {
    if (section_.empty() && !summary.api().empty())
      sink_.Write("## ", Literal(summary.api()), "\n\n");
    if (section_.empty()) sink_.Write("The data that the API returns is unchanged.\n");
    if (!summary.not_compared().empty())
      sink_.Write("\nNot compared: ", Printable(absl::StrJoin(summary.not_compared(), "; ")),
                  ".\n");
  }
  if (!summary.api().empty() && (markdown_ || !section_.empty())) sink_.Write("\n");
  section_ = {};
}

void ChangeFormat::Write(const v1::Change& change) {
  if (TitleOf(change) != section_) StartSection(change);
  const auto literal = [this](std::string* out, const std::string& text) {
    out->append(Literal(text));
  };
  sink_.Write(markdown_ ? "- " : "  ", Sentence(change));
  if (!change.exposed_pii().empty())
    sink_.Write("; exposes ", absl::StrJoin(change.exposed_pii(), ", ", literal));
  sink_.Write("\n");
  if (!change.waiver_reason().empty())
    sink_.Write(markdown_ ? "  - " : "    ", "because: ", Literal(change.waiver_reason()), "\n");
  if (IsAboutCall(change)) return;
  const int listed = std::min(change.datasets_size(), kDatasetsListed);
  sink_.Write(
      markdown_ ? "  - in " : "    in ",
      absl::StrJoin(change.datasets().begin(), change.datasets().begin() + listed, ", ", literal),
      listed < change.dataset_count()
          ? absl::StrCat(" and ", change.dataset_count() - listed, " more")
          : "",
      ", as ", Literal(change.reached_by()), "\n");
}

absl::Status ChangeFormat::Plan(const v1::JobBatch& job_batch) {
  const v1::DiffCatalogsResponse& batch = job_batch.diff();
  for (const v1::Change& change : batch.changes()) Write(change);
  if (batch.has_summary()) WriteClose(batch.summary());
  return absl::OkStatus();
}

}  // namespace

std::unique_ptr<Format> MakeChangeFormat(TextSink& sink, bool markdown) {
  return std::make_unique<ChangeFormat>(sink, markdown);
}

}  // namespace apimeta::render
