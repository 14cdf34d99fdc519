#ifndef APIMETA_CORE_RENDER_PROTO_JSON_STRING_H_
#define APIMETA_CORE_RENDER_PROTO_JSON_STRING_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace apimeta::render {

// Appends `text`, without quotes, with the escapes of protobuf's JSON printer and of Printable().
void AppendProtoJsonText(std::string_view text, std::string& out);

// Copies the start of `text` that needs no escape to `out`, which has room for all of `text`.
// Returns its size.
size_t CopyPlainStart(std::string_view text, char* out);

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_PROTO_JSON_STRING_H_
