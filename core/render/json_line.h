#ifndef APIMETA_CORE_RENDER_JSON_LINE_H_
#define APIMETA_CORE_RENDER_JSON_LINE_H_

#include <string>
#include <string_view>

#include "core/render/text_sink.h"
#include "google/protobuf/message.h"

namespace apimeta::render {

// `record` in protobuf's JSON form, on one line that is safe for a terminal.
std::string JsonOf(const google::protobuf::Message& record);

// Writes `{"<key>":<record>}` and a line end.
void WriteJsonLine(std::string_view key, const google::protobuf::Message& record, TextSink& sink);

// Writes the lines of a batch's diagnostics and summary, which follow those of its records.
template <typename Response>
void WriteClosingJsonLines(const Response& batch, TextSink& sink) {
  for (const auto& diagnostic : batch.diagnostics()) WriteJsonLine("diagnostic", diagnostic, sink);
  if (batch.has_summary()) WriteJsonLine("summary", batch.summary(), sink);
}

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_JSON_LINE_H_
