#include "core/render/rendered_output.h"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/wire_writer.h"
#include "core/render/formats.h"
#include "core/render/jsonl_format.h"
#include "core/render/mermaid_format.h"
#include "core/render/text_sink.h"
#include "google/protobuf/arena.h"

namespace apimeta {
namespace {

// A catalog's summary counts the warning too.
void WarnOfLargeDiagram(size_t bytes, v1::ExtractCatalogResponse& last) {
  v1::Diagnostic& warning = *last.add_diagnostics();
  warning.set_severity(v1::SEVERITY_WARNING);
  warning.set_code(v1::DIAGNOSTIC_CODE_DIAGRAM_TOO_LARGE);
  warning.set_message(absl::StrCat(
      "The diagram is whole, but has ", bytes, " bytes, and by default Mermaid draws none of over ",
      render::kLargestDiagram, ". Narrow it with only_schemas or only_pii."));
  v1::CatalogSummary& summary = *last.mutable_summary();
  summary.set_diagnostics(summary.diagnostics() + 1);
  summary.set_warnings(summary.warnings() + 1);
}

// `kResponseOf` gives the job's response in a batch.
template <auto kResponseOf>
class RenderedOutput final : public Output {
 public:
  explicit RenderedOutput(std::unique_ptr<Output> records) : records_(std::move(records)) {}

  absl::Status Open(const v1::JobRequest& request, const v1::RenderOptions& options) {
    is_diagram_ = options.format() == v1::RENDER_FORMAT_MERMAID;
    is_jsonl_ = options.format() == v1::RENDER_FORMAT_JSONL;
    APIMETA_ASSIGN_OR_RETURN(format_, render::MakeFormat(request, options, sink_, nullptr));
    return absl::OkStatus();
  }

  ReadOptions read_options() override { return records_->read_options(); }
  absl::Status Start(std::span<Api* const> apis) override { return records_->Start(apis); }

  // The text is added by hand, since protobuf would copy it twice and check its UTF-8 again.
  absl::StatusOr<bool> WriteBatch(std::string& bytes) override {
    v1::JobBatch job_batch;
    APIMETA_ASSIGN_OR_RETURN(const std::string_view text, FillBatch(job_batch));
    const auto& batch = *(job_batch.*kResponseOf)();
    const std::string rest =
        absl::StrCat(batch.SerializeAsString(),
                     text.empty() ? "" : WireHeader(batch.kTextFieldNumber, text.size()));
    bytes.clear();
    absl::StrAppend(&bytes, WireHeader(job_batch.job_case(), rest.size() + text.size()), rest,
                    text);
    sink_.text().erase(0, text.size());
    return batch.has_summary();
  }

 private:
  // Sets all but the text, which it returns. Takes no more records, and writes no more of their
  // text, than this one batch needs.
  absl::StatusOr<std::string_view> FillBatch(v1::JobBatch& job_batch) {
    auto& batch = *(job_batch.*kResponseOf)();
    size_t room = kBatchBytes;
    while (unsent_bytes() < room) {
      if (format_->has_more()) {
        APIMETA_RETURN_IF_ERROR(format_->WriteMore());
        continue;
      }
      // The diagnostics of two batches might not fit in one.
      if (has_all_records_ || !batch.diagnostics().empty()) break;
      APIMETA_RETURN_IF_ERROR(TakeRecords());
      *batch.mutable_diagnostics() = (taken_->*kResponseOf)()->diagnostics();
      room = kBatchBytes - std::min(kBatchBytes, batch.ByteSizeLong());
    }
    const std::string_view text = CutText(sink_.text(), room);
    bytes_sent_ += text.size();
    if (!has_all_records_ || format_->has_more() || unsent_bytes() > 0) return text;

    *batch.mutable_summary() = (taken_->*kResponseOf)()->summary();
    if (is_diagram_ && bytes_sent_ > render::kLargestDiagram) {
      WarnOfLargeDiagram(bytes_sent_, *job_batch.mutable_catalog());
    }
    return text;
  }

  absl::Status TakeRecords() {
    APIMETA_ASSIGN_OR_RETURN(has_all_records_, records_->WriteBatch(serialized_));
    arena_.Reset();
    taken_ = google::protobuf::Arena::Create<v1::JobBatch>(&arena_);
    std::string& text = sink_.text();
    const size_t before = text.size();
    const bool is_parsed = is_jsonl_ ? render::ParseBesideGraphLines(serialized_, text, *taken_)
                                     : taken_->ParseFromString(serialized_);
    line_bytes_ += text.size() - before;
    if (!is_parsed) return absl::InternalError("A batch is malformed.");
    return format_->Add(*taken_);
  }

  size_t unsent_bytes() const { return sink_.bytes_written() + line_bytes_ - bytes_sent_; }

  const std::unique_ptr<Output> records_;
  bool has_all_records_ = false;
  // The latest batch of `records_`, which `format_` may still be writing.
  std::string serialized_;
  google::protobuf::Arena arena_;
  v1::JobBatch* taken_ = nullptr;

  render::StringSink sink_;
  std::unique_ptr<render::Format> format_;
  bool is_diagram_ = false;
  bool is_jsonl_ = false;
  // What TakeRecords() has put straight into the sink's text.
  size_t line_bytes_ = 0;
  size_t bytes_sent_ = 0;
};

template <auto kResponseOf>
absl::StatusOr<std::unique_ptr<Output>> Render(const v1::JobRequest& request,
                                               const v1::RenderOptions& options,
                                               std::unique_ptr<Output> records) {
  if (options.format() == v1::RENDER_FORMAT_UNSPECIFIED) return records;
  auto output = std::make_unique<RenderedOutput<kResponseOf>>(std::move(records));
  APIMETA_RETURN_IF_ERROR(output->Open(request, options));
  return output;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Output>> RenderIfAsked(const v1::JobRequest& request,
                                                      std::unique_ptr<Output> records) {
  switch (request.job_case()) {
    case v1::JobRequest::kCatalog:
      return Render<&v1::JobBatch::mutable_catalog>(request, request.catalog().render(),
                                                    std::move(records));
    case v1::JobRequest::kSqlTables:
      return Render<&v1::JobBatch::mutable_sql_tables>(request, request.sql_tables().render(),
                                                       std::move(records));
    case v1::JobRequest::kDiff:
      return Render<&v1::JobBatch::mutable_diff>(request, request.diff().render(),
                                                 std::move(records));
    default:
      return records;
  }
}

}  // namespace apimeta
