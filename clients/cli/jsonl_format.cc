#include "clients/cli/jsonl_format.h"

#include "clients/cli/json_line.h"
#include "core/base/error.h"

namespace apimeta::cli {
namespace {

class JsonlFormat : public CatalogFormat {
 public:
  explicit JsonlFormat(Output& output) : output_(output) {}

  absl::Status Add(const v1::ExtractCatalogResponse& batch) override {
    for (const v1::Node& node : batch.nodes()) {
      APIMETA_RETURN_IF_ERROR(WriteJsonLine("node", node, output_));
    }
    for (const v1::Relation& relation : batch.relations()) {
      APIMETA_RETURN_IF_ERROR(WriteJsonLine("relation", relation, output_));
    }
    for (const v1::Diagnostic& diagnostic : batch.diagnostics()) {
      APIMETA_RETURN_IF_ERROR(WriteJsonLine("diagnostic", diagnostic, output_));
    }
    return batch.has_summary() ? WriteJsonLine("summary", batch.summary(), output_)
                               : absl::OkStatus();
  }

 private:
  Output& output_;
};

}  // namespace

std::unique_ptr<CatalogFormat> MakeJsonlFormat(Output& output) {
  return std::make_unique<JsonlFormat>(output);
}

}  // namespace apimeta::cli
