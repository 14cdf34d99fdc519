#include "core/render/waiver_format.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "core/base/json_text.h"
#include "core/base/text.h"

namespace apimeta::render {
namespace {

// YAML's double quotes have JSON's escapes.
std::string YamlText(std::string_view text) { return Printable(JsonString(text)); }

class WaiverFormat : public Format {
 public:
  explicit WaiverFormat(TextSink& sink) : sink_(sink) {}

 private:
  absl::Status Plan(const v1::JobBatch& batch) override {
    if (!std::exchange(has_begun_, true)) sink_.Write("version: 1\nwaivers:\n");
    for (const v1::Change& change : batch.diff().changes()) {
      if (change.impact() == v1::IMPACT_COMPATIBLE && change.waiver_reason().empty()) continue;
      sink_.Write("  - change: ", YamlText(change.id()), "\n");
      if (!change.api().empty()) sink_.Write("    api: ", YamlText(change.api()), "\n");
      sink_.Write("    reason: ", YamlText(change.waiver_reason()), "\n");
    }
    return absl::OkStatus();
  }

  TextSink& sink_;
  bool has_begun_ = false;
};

}  // namespace

std::unique_ptr<Format> MakeWaiverFormat(TextSink& sink) {
  return std::make_unique<WaiverFormat>(sink);
}

}  // namespace apimeta::render
