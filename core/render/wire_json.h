#ifndef APIMETA_CORE_RENDER_WIRE_JSON_H_
#define APIMETA_CORE_RENDER_WIRE_JSON_H_

#include <string>
#include <string_view>

#include "google/protobuf/descriptor.h"

namespace apimeta::render {

// Appends a serialised message of apimeta.v1 in protobuf's JSON form, on one line that is safe for
// a terminal. It is many times as fast as protobuf's own printer, and writes the same.
//
// `bytes` must be as protobuf or a WireWriter made them: valid, with the fields in order.
void AppendJsonOfWire(const google::protobuf::Descriptor& type, std::string_view bytes,
                      std::string& out);

// The same for the elements of the repeated message `field` that `bytes` start with, each as a line
// `{"<key>":<element>}`. It advances `bytes` past those elements.
void AppendJsonLinesOfWire(const google::protobuf::FieldDescriptor& field, std::string_view key,
                           std::string_view& bytes, std::string& out);

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_WIRE_JSON_H_
