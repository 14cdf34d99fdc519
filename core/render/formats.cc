#include "core/render/formats.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/render/change_format.h"
#include "core/render/csv_format.h"
#include "core/render/jsonl_format.h"
#include "core/render/mermaid_format.h"
#include "core/render/table_ddl.h"
#include "core/render/table_jsonl.h"
#include "core/render/table_text.h"
#include "core/render/tree_format.h"
#include "core/render/waiver_format.h"

namespace apimeta::render {
namespace {

using FormatOrError = absl::StatusOr<std::unique_ptr<Format>>;

absl::Status NoSuchFormat(v1::RenderFormat format, std::string_view result,
                          std::string_view known) {
  const std::string name = v1::RenderFormat_IsValid(format)
                               ? std::string(v1::RenderFormat_Name(format))
                               : absl::StrCat(static_cast<int>(format));
  return Error(v1::ERROR_REASON_INVALID_REQUEST,
               absl::StrCat("render.format is ", name, ", which is no format of ", result, ". Use ",
                            known, "."));
}

FormatOrError ForCatalog(const v1::ExtractCatalogRequest& request, v1::RenderFormat format,
                         TextSink& sink, SpoolDisk* disk) {
  const bool share_classes = request.options().share_classes();
  switch (format) {
    case v1::RENDER_FORMAT_TEXT:
      return MakeTreeFormat(sink, share_classes, disk);
    case v1::RENDER_FORMAT_JSONL:
      return MakeJsonlFormat(sink);
    case v1::RENDER_FORMAT_CSV:
      return MakeCsvFormat(sink, share_classes, disk);
    case v1::RENDER_FORMAT_MERMAID:
      return MakeMermaidFormat(sink, share_classes, disk);
    default:
      return NoSuchFormat(
          format, "a catalog",
          "RENDER_FORMAT_TEXT, RENDER_FORMAT_JSONL, RENDER_FORMAT_CSV or RENDER_FORMAT_MERMAID");
  }
}

FormatOrError ForTables(const v1::ExtractSqlTablesRequest& request,
                        const v1::RenderOptions& options, TextSink& sink, SpoolDisk* disk) {
  // A configuration implies its profile.
  const bool is_configured = request.has_config() || request.has_config_text();
  switch (options.format()) {
    case v1::RENDER_FORMAT_TEXT:
      return MakeTableText(sink, options.with_evidence(), disk);
    case v1::RENDER_FORMAT_JSONL:
      return MakeTableJsonl(sink, disk);
    case v1::RENDER_FORMAT_DDL:
      return MakeTableDdl(
          sink, is_configured ? v1::SQL_PROFILE_APILYTICS : request.options().profile(), disk);
    default:
      return NoSuchFormat(options.format(), "SQL tables",
                          "RENDER_FORMAT_TEXT, RENDER_FORMAT_JSONL or RENDER_FORMAT_DDL");
  }
}

FormatOrError ForDiff(v1::RenderFormat format, TextSink& sink) {
  switch (format) {
    case v1::RENDER_FORMAT_TEXT:
    case v1::RENDER_FORMAT_MARKDOWN:
      return MakeChangeFormat(sink, format == v1::RENDER_FORMAT_MARKDOWN);
    case v1::RENDER_FORMAT_WAIVERS:
      return MakeWaiverFormat(sink);
    case v1::RENDER_FORMAT_JSONL:
      return MakeJsonlFormat(sink);
    default:
      return NoSuchFormat(format, "a comparison",
                          "RENDER_FORMAT_TEXT, RENDER_FORMAT_JSONL, RENDER_FORMAT_MARKDOWN or "
                          "RENDER_FORMAT_WAIVERS");
  }
}

}  // namespace

FormatOrError MakeFormat(const v1::JobRequest& request, const v1::RenderOptions& options,
                         TextSink& sink, SpoolDisk* disk) {
  if (request.has_catalog()) return ForCatalog(request.catalog(), options.format(), sink, disk);
  if (request.has_sql_tables()) return ForTables(request.sql_tables(), options, sink, disk);
  if (request.has_diff()) return ForDiff(options.format(), sink);
  return Error(v1::ERROR_REASON_INVALID_REQUEST, "This job has no text format.");
}

}  // namespace apimeta::render
