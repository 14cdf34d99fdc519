#include "core/inventory/formats/formats.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/inventory/formats/datahub_writer.h"
#include "core/inventory/formats/openmetadata_writer.h"
#include "core/inventory/formats/page_writer.h"
#include "core/inventory/formats/record_writer.h"
#include "core/inventory/formats/register_csv.h"
#include "core/inventory/formats/summary_text.h"
#include "core/resource/words.h"

namespace apimeta::inventory {

absl::StatusOr<std::unique_ptr<Writer>> MakeWriter(const v1::InventoryOptions& options,
                                                   v1::RenderFormat format, Batches& batches) {
  constexpr std::string_view kEnvironments =
      "PROD DEV TEST QA UAT EI PRE STG NON_PROD CORP RVW SANDBOX";
  const std::string& environment = options.environment();
  if (!environment.empty() &&
      (absl::StrContains(environment, ' ') || !ListHas(kEnvironments, environment))) {
    return Error(v1::ERROR_REASON_INVALID_REQUEST,
                 absl::StrCat("options.environment (--environment) is one of DataHub's: ",
                              kEnvironments, "."));
  }
  switch (format) {
    case v1::RENDER_FORMAT_UNSPECIFIED:
      return MakeRecordWriter(batches);
    case v1::RENDER_FORMAT_JSONL:
      return MakeJsonlWriter(batches);
    case v1::RENDER_FORMAT_TEXT:
      return MakeSummaryText(batches);
    case v1::RENDER_FORMAT_PII_CSV:
      return MakeRegisterCsv(batches);
    case v1::RENDER_FORMAT_HTML:
      return MakePageWriter(options.title().empty() ? "API inventory" : options.title(), batches);
    case v1::RENDER_FORMAT_DATAHUB:
      return MakeDataHubWriter(environment.empty() ? "PROD" : environment, batches);
    case v1::RENDER_FORMAT_OPENMETADATA:
      return MakeOpenMetadataWriter(batches);
    default:
      return Error(v1::ERROR_REASON_INVALID_REQUEST,
                   "render.format is no format of an inventory. Use RENDER_FORMAT_TEXT, "
                   "RENDER_FORMAT_JSONL, "
                   "RENDER_FORMAT_PII_CSV, RENDER_FORMAT_HTML, RENDER_FORMAT_DATAHUB or "
                   "RENDER_FORMAT_OPENMETADATA.");
  }
}

}  // namespace apimeta::inventory
