#include "core/render/json_line.h"

#include "core/render/wire_json.h"

namespace apimeta::render {

std::string JsonOf(const google::protobuf::Message& record) {
  const std::string bytes = record.SerializeAsString();
  std::string json;
  json.reserve(2 * bytes.size());
  AppendJsonOfWire(*record.GetDescriptor(), bytes, json);
  return json;
}

void WriteJsonLine(std::string_view key, const google::protobuf::Message& record, TextSink& sink) {
  sink.Write("{\"", key, "\":", JsonOf(record), "}\n");
}

}  // namespace apimeta::render
