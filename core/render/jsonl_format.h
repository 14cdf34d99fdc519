#ifndef APIMETA_CORE_RENDER_JSONL_FORMAT_H_
#define APIMETA_CORE_RENDER_JSONL_FORMAT_H_

#include <memory>
#include <string>
#include <string_view>

#include "core/render/format.h"
#include "core/render/text_sink.h"

namespace apimeta::render {

// Every record of a catalog or a comparison as a line of JSON, written as it arrives.
std::unique_ptr<Format> MakeJsonlFormat(TextSink& sink);

// Parses a serialised batch into `rest`. A catalog's nodes and relations are left out, and appended
// to `lines` as this format would write them, which is several times as fast.
bool ParseBesideGraphLines(std::string_view batch, std::string& lines, v1::JobBatch& rest);

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_JSONL_FORMAT_H_
