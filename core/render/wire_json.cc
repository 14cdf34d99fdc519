#include "core/render/wire_json.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "core/base/work.h"
#include "core/render/proto_json_string.h"
#include "google/protobuf/io/strtod.h"

namespace apimeta::render {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

struct Member;
// By the field's number.
using Layout = std::vector<Member>;

struct Member {
  // Null for a number that the message does not have.
  const FieldDescriptor* field = nullptr;
  FieldDescriptor::Type type = FieldDescriptor::TYPE_INT32;
  // `"name":`, and then the bracket of a list or a map.
  std::string start;
  // The bracket that ends it, if any.
  char end = 0;
  const Layout* inner = nullptr;
  // Of an enum: each name in quotes, by its number.
  std::vector<std::string> names;
};

using Layouts = absl::node_hash_map<const Descriptor*, Layout>;

const Layout& AddLayout(const Descriptor& type, Layouts& layouts) {
  const auto [known, is_new] = layouts.try_emplace(&type);
  Layout& layout = known->second;
  for (int i = 0; is_new && i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    layout.resize(std::max<size_t>(layout.size(), field.number() + 1));
    Member member = {&field, field.type(), absl::StrCat("\"", field.json_name(), "\":")};
    if (field.is_repeated()) {
      member.start += field.is_map() ? '{' : '[';
      member.end = field.is_map() ? '}' : ']';
    }
    if (field.message_type() != nullptr) member.inner = &AddLayout(*field.message_type(), layouts);
    for (int j = 0; field.enum_type() != nullptr && j < field.enum_type()->value_count(); ++j) {
      const auto& value = *field.enum_type()->value(j);
      member.names.resize(std::max<size_t>(member.names.size(), value.number() + 1));
      member.names[value.number()] = absl::StrCat("\"", value.name(), "\"");
    }
    layout[field.number()] = std::move(member);
  }
  return layout;
}

// Each thread has its own, so that no lock is needed. They outlive the job that makes them.
const Layout& LayoutOf(const Descriptor& type) {
  const UncountedMemory uncounted;
  thread_local Layouts layouts;
  return AddLayout(type, layouts);
}

[[gnu::always_inline]] inline uint64_t TakeVarint(std::string_view& bytes) {
  uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
}

// One field as it is on the wire.
struct Entry {
  [[gnu::always_inline]] static Entry Take(std::string_view& bytes) {
    const uint64_t tag = TakeVarint(bytes);
    Entry entry = {tag >> 3, (tag & 7) == 0};
    if (entry.is_varint) {
      entry.varint = TakeVarint(bytes);
      return entry;
    }
    const size_t size = (tag & 7) == 2 ? TakeVarint(bytes) : (tag & 7) == 1 ? 8 : 4;
    entry.bytes = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return entry;
  }

  size_t number = 0;
  bool is_varint = false;
  uint64_t varint = 0;
  std::string_view bytes;
};

// Appends JSON to a string. A line has dozens of small pieces, which gather in a buffer first.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_(out) {}

  void Flush() {
    out_.append(buffer_.data(), at_);
    at_ = buffer_.data();
  }

  // For a name or a number, which is shorter than the buffer.
  void Put(std::string_view piece) {
    MakeRoom(piece.size());
    at_ = std::copy_n(piece.data(), piece.size(), at_);
  }
  void Put(char c) {
    MakeRoom(1);
    *at_++ = c;
  }

  void PutMessage(const Layout& layout, std::string_view bytes) {
    Put('{');
    const Member* open = nullptr;
    while (!bytes.empty()) {
      const Entry entry = Entry::Take(bytes);
      if (entry.number >= layout.size() || layout[entry.number].field == nullptr) continue;
      const Member& member = layout[entry.number];
      if (open != nullptr && open != &member && open->end != 0) Put(open->end);
      if (open != nullptr) Put(',');
      if (open != &member) Put(member.start);
      open = &member;
      PutValue(member, entry);
    }
    if (open != nullptr && open->end != 0) Put(open->end);
    Put('}');
  }

 private:
  void MakeRoom(size_t bytes) {
    if (std::cmp_less(buffer_.data() + buffer_.size() - at_, bytes)) [[unlikely]]
      Flush();
  }

  [[gnu::always_inline]] void PutString(std::string_view text) {
    Put('"');
    if (text.size() < buffer_.size()) {
      MakeRoom(text.size());
      const size_t plain = CopyPlainStart(text, at_);
      at_ += plain;
      text.remove_prefix(plain);
    }
    if (!text.empty()) {
      Flush();
      AppendProtoJsonText(text, out_);
    }
    Put('"');
  }

  void PutVarint(const Member& member, uint64_t value) {
    if (member.type == FieldDescriptor::TYPE_BOOL) {
      Put(value != 0 ? "true" : "false");
    } else if (member.type == FieldDescriptor::TYPE_INT64) {
      PutString(absl::AlphaNum(static_cast<int64_t>(value)).Piece());
    } else if (value < member.names.size() && !member.names[value].empty()) {
      Put(member.names[value]);
    } else {
      Put(absl::AlphaNum(static_cast<int32_t>(value)).Piece());
    }
  }

  // Most are scores, and printing one is slow, so the last is remembered.
  void PutDouble(std::string_view bytes) {
    if (bytes != last_double_) {
      double value = 0;
      std::memcpy(&value, bytes.data(), sizeof value);
      last_double_ = bytes;
      last_double_text_ = std::isfinite(value) ? google::protobuf::io::SimpleDtoa(value)
                          : std::isnan(value)  ? "\"NaN\""
                          : value > 0          ? "\"Infinity\""
                                               : "\"-Infinity\"";
    }
    Put(last_double_text_);
  }

  [[gnu::always_inline]] void PutValue(const Member& member, const Entry& entry) {
    if (member.type == FieldDescriptor::TYPE_STRING) return PutString(entry.bytes);
    if (entry.is_varint) return PutVarint(member, entry.varint);
    PutOther(member, entry.bytes);
  }

  void PutOther(const Member& member, std::string_view bytes) {
    if (member.end == '}') {
      PutValue((*member.inner)[1], Entry::Take(bytes));
      Put(':');
      PutValue((*member.inner)[2], Entry::Take(bytes));
    } else if (member.inner != nullptr) {
      PutMessage(*member.inner, bytes);
    } else if (member.type == FieldDescriptor::TYPE_BYTES) {
      PutString(absl::Base64Escape(bytes));
    } else if (member.type == FieldDescriptor::TYPE_DOUBLE) {
      PutDouble(bytes);
    } else {
      // A packed list.
      for (; !bytes.empty(); Put(bytes.empty() ? "" : ",")) PutVarint(member, TakeVarint(bytes));
    }
  }

  std::string& out_;
  std::array<char, 8192> buffer_;
  char* at_ = buffer_.data();
  std::string_view last_double_;
  std::string last_double_text_;
};

}  // namespace

void AppendJsonOfWire(const Descriptor& type, std::string_view bytes, std::string& out) {
  CountText(bytes);
  JsonWriter writer(out);
  writer.PutMessage(LayoutOf(type), bytes);
  writer.Flush();
}

void AppendJsonLinesOfWire(const FieldDescriptor& field, std::string_view key,
                           std::string_view& bytes, std::string& out) {
  CountText(bytes);
  const Layout& layout = LayoutOf(*field.message_type());
  const std::string start = absl::StrCat("{\"", key, "\":");
  JsonWriter writer(out);
  for (std::string_view rest = bytes; !rest.empty(); bytes = rest) {
    const Entry entry = Entry::Take(rest);
    if (std::cmp_not_equal(entry.number, field.number())) break;
    writer.Put(start);
    writer.PutMessage(layout, entry.bytes);
    writer.Put("}\n");
  }
  writer.Flush();
}

}  // namespace apimeta::render
