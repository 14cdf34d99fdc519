#include "core/render/jsonl_format.h"

#include <string_view>
#include <utility>

#include "core/base/error.h"
#include "core/base/wire_writer.h"
#include "core/render/json_line.h"
#include "core/render/wire_json.h"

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

bool ParseBesideGraphLines(std::string_view batch, std::string& lines, v1::JobBatch& rest) {
  using Response = v1::ExtractCatalogResponse;
  if (FirstWireField(batch) != v1::JobBatch::kCatalogFieldNumber)
    return rest.ParseFromString(batch);
  std::string_view fields = WithoutWireHeader(batch);
  for (const auto& [number, key] : {std::pair(Response::kNodesFieldNumber, "node"),
                                    {Response::kRelationsFieldNumber, "relation"}})
    AppendJsonLinesOfWire(*Response::descriptor()->FindFieldByNumber(number), key, fields, lines);
  return rest.mutable_catalog()->ParseFromString(fields);
}

}  // namespace apimeta::render
