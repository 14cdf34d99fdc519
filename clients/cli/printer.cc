#include "clients/cli/printer.h"

#include <cstdio>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/base/error.h"
#include "core/render/formats.h"
#include "core/render/jsonl_format.h"

namespace apimeta::cli {
namespace {

v1::RenderOptions OptionsFor(std::string_view name, Verbosity verbosity) {
  v1::RenderFormat format = v1::RENDER_FORMAT_UNSPECIFIED;
  if (name == "tree" || name == "table" || name == "summary") name = "text";
  v1::RenderFormat_Parse(
      absl::StrCat("RENDER_FORMAT_",
                   absl::StrReplaceAll(absl::AsciiStrToUpper(name), {{"-", "_"}})),
      &format);
  v1::RenderOptions options;
  options.set_format(format);
  options.set_with_evidence(verbosity == Verbosity::kVerbose);
  return options;
}

}  // namespace

Printer::Printer(v1::JobRequest& request, std::string_view format, Verbosity verbosity)
    : options_(OptionsFor(format, verbosity)),
      output_(stdout),
      disk_(verbosity),
      format_(render::MakeFormat(request, options_, output_, &disk_)) {
  if (request.has_inventory()) LeaveToServer(*request.mutable_inventory()->mutable_render());
  if (request.has_sql_tables() && options_.format() >= v1::RENDER_FORMAT_STARLAKE_REST)
    LeaveToServer(*request.mutable_sql_tables()->mutable_render());
}

void Printer::LeaveToServer(v1::RenderOptions& render) {
  render = options_;
  format_ = nullptr;
}

absl::Status Printer::Print(const v1::JobBatch& batch) {
  APIMETA_RETURN_IF_ERROR(format_.status());
  if (*format_ == nullptr) {
    output_.Write(batch.sql_tables().text(), batch.inventory().text());
    return output_.Flush();
  }
  render::Format& format = **format_;
  APIMETA_RETURN_IF_ERROR(format.Add(batch));
  while (format.has_more() && !output_.failed()) APIMETA_RETURN_IF_ERROR(format.WriteMore());
  return output_.Flush();
}

absl::StatusOr<const v1::JobBatch*> Printer::PrintSerialized(std::string_view bytes) {
  v1::JobBatch& batch = arena_.Renew();
  lines_.clear();
  const bool is_parsed = options_.format() == v1::RENDER_FORMAT_JSONL
                             ? render::ParseBesideGraphLines(bytes, lines_, batch)
                             : batch.ParseFromString(bytes);
  if (!is_parsed) return absl::InternalError("A batch is malformed.");
  output_.WriteUnbuffered(lines_);
  APIMETA_RETURN_IF_ERROR(Print(batch));
  return &batch;
}

}  // namespace apimeta::cli
