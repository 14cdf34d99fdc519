#include "core/render/jsonl_format.h"

#include <string_view>

#include "core/base/error.h"
#include "core/render/json_line.h"

namespace apimeta::render {
namespace {

class JsonlFormat : public Format {
 public:
  explicit JsonlFormat(TextSink& sink) : sink_(sink) {}

 private:
  absl::Status Plan(const v1::JobBatch& batch) override {
    for (const v1::Change& change : batch.diff().changes()) WriteJsonLine("change", change, sink_);
    WriteClosingJsonLines(batch.diff(), sink_);
    for (const v1::Node& node : batch.catalog().nodes()) WriteJsonLine("node", node, sink_);
    for (const v1::Relation& relation : batch.catalog().relations())
      WriteJsonLine("relation", relation, sink_);
    WriteClosingJsonLines(batch.catalog(), sink_);
    return absl::OkStatus();
  }

  TextSink& sink_;
};

}  // namespace

std::unique_ptr<Format> MakeJsonlFormat(TextSink& sink) {
  return std::make_unique<JsonlFormat>(sink);
}

}  // namespace apimeta::render
