#ifndef APIMETA_CORE_BASE_WIRE_WRITER_H_
#define APIMETA_CORE_BASE_WIRE_WRITER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message_lite.h"

namespace apimeta {

// Writes protobuf's wire format without building a message first, which is several times as fast.
// If fields are written in the order of their numbers, the bytes are those that protobuf would
// write. Strings must be UTF-8.
class WireWriter {
 public:
  std::string_view bytes() const { return {buffer_.data(), size_}; }
  void Clear() { size_ = 0; }

  // These two skip a zero or an empty string, as proto3 does.
  void Number(int field, uint32_t value) {
    if (value != 0) EndAt(Varint(value, Varint(field << 3, Room(kMostHeaderBytes))));
  }
  void Text(int field, std::string_view text) {
    if (!text.empty()) Element(field, text);
  }

  // Writes an element of a repeated string field, or a serialised message, even if it is empty.
  void Element(int field, std::string_view text) {
    uint8_t* at = Header(field, text.size(), Room(kMostHeaderBytes + text.size()));
    EndAt(std::copy_n(reinterpret_cast<const uint8_t*>(text.data()), text.size(), at));
  }
  template <typename Texts>
  void Elements(int field, const Texts& texts) {
    for (const std::string_view text : texts) Element(field, text);
  }
  void Message(int field, const google::protobuf::MessageLite& message);

  // Fields written between these two form a nested message. Pass Open()'s result to Close().
  size_t Open(int field) {
    EndAt(Header(field, kUsualLength, Room(kMostHeaderBytes)));
    return size_;
  }
  void Close(size_t start);

 private:
  friend std::string WireHeader(int field, size_t length);

  static constexpr size_t kMostHeaderBytes = 10;
  // The length that Open() writes until the real one is known. Its varint takes two bytes, so
  // Close() seldom has to move many bytes to make the real length fit.
  static constexpr size_t kUsualLength = 128;

  static uint8_t* Varint(uint32_t value, uint8_t* at) {
    return google::protobuf::io::CodedOutputStream::WriteVarint32ToArray(value, at);
  }
  static uint8_t* Header(int field, size_t length, uint8_t* at) {
    constexpr uint32_t kLengthDelimited = 2;
    return Varint(length, Varint((field << 3) | kLengthDelimited, at));
  }

  uint8_t* data() { return reinterpret_cast<uint8_t*>(buffer_.data()); }
  uint8_t* Room(size_t bytes) {
    if (buffer_.size() - size_ < bytes) buffer_.resize(2 * size_ + bytes);
    return data() + size_;
  }
  void EndAt(const uint8_t* end) { size_ = end - data(); }

  std::string buffer_;
  size_t size_ = 0;
};

// The tag and length that start a message whose only field holds `length` bytes.
std::string WireHeader(int field, size_t length);
// The content of such a message's only field.
std::string_view WithoutWireHeader(std::string_view message);
// The number of the first field of a serialised message, or 0 if it is empty.
int FirstWireField(std::string_view message);

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_WIRE_WRITER_H_
