#ifndef APIMETA_CORE_RENDER_TABLE_TEXT_H_
#define APIMETA_CORE_RENDER_TABLE_TEXT_H_

#include <memory>
#include <string>

#include "apimeta/v1/sql.pb.h"
#include "core/base/list.h"
#include "core/render/format.h"
#include "core/render/spool.h"
#include "core/render/text_sink.h"

namespace apimeta::render {

// How a table is read and written, a line each, safe for a terminal.
List<std::string> DescribeAccess(const v1::SqlTable& table);

// Tables as text for people, with their suggestions. `with_evidence` adds the reasons for each.
std::unique_ptr<Format> MakeTableText(TextSink& sink, bool with_evidence, SpoolDisk* disk);

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_TABLE_TEXT_H_
