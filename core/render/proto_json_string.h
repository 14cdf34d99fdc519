#ifndef APIMETA_CORE_RENDER_PROTO_JSON_STRING_H_
#define APIMETA_CORE_RENDER_PROTO_JSON_STRING_H_

#include <string>
#include <string_view>

namespace apimeta::render {

// Appends `text`, without quotes, with the escapes of protobuf's JSON printer and of Printable().
void AppendProtoJsonText(std::string_view text, std::string& out);

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_PROTO_JSON_STRING_H_
