#include "core/base/wire_writer.h"

#include <cstring>

namespace apimeta {

using google::protobuf::io::CodedOutputStream;

void WireWriter::Message(int field, const google::protobuf::MessageLite& message) {
  const size_t length = message.ByteSizeLong();
  uint8_t* at = Header(field, length, Room(kMostHeaderBytes + length));
  EndAt(message.SerializeWithCachedSizesToArray(at));
}

void WireWriter::Close(size_t start) {
  const size_t length = size_ - start;
  const size_t length_at = start - CodedOutputStream::VarintSize32(kUsualLength);
  const size_t right_start = length_at + CodedOutputStream::VarintSize32(length);
  if (right_start != start) {
    Room(kMostHeaderBytes);
    std::memmove(data() + right_start, data() + start, length);
    size_ = right_start + length;
  }
  Varint(length, data() + length_at);
}

std::string WireHeader(int field, size_t length) {
  uint8_t header[WireWriter::kMostHeaderBytes];
  return {header, WireWriter::Header(field, length, header)};
}

int FirstWireField(std::string_view message) {
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(message.data()),
                                               message.size());
  return input.ReadTag() >> 3;
}

std::string_view WithoutWireHeader(std::string_view message) {
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(message.data()),
                                               message.size());
  int length = 0;
  if (input.ReadTag() == 0 || !input.ReadVarintSizeAsInt(&length)) return {};
  return message.substr(input.CurrentPosition(), length);
}

}  // namespace apimeta
