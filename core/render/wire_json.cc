#include "core/render/wire_json.h"

#include <algorithm>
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
  // `,"name":`, and then the bracket of a list or a map.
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
    Member member = {&field, field.type(), absl::StrCat(",\"", field.json_name(), "\":")};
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

uint64_t TakeVarint(std::string_view& bytes) {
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
  static Entry Take(std::string_view& bytes) {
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

void AppendMessage(const Layout& layout, std::string_view bytes, std::string& out);

void AppendVarint(const Member& member, uint64_t value, std::string& out) {
  if (member.type == FieldDescriptor::TYPE_BOOL) {
    out += value != 0 ? "true" : "false";
  } else if (member.type == FieldDescriptor::TYPE_INT64) {
    absl::StrAppend(&out, "\"", static_cast<int64_t>(value), "\"");
  } else if (value < member.names.size() && !member.names[value].empty()) {
    out += member.names[value];
  } else {
    absl::StrAppend(&out, static_cast<int32_t>(value));
  }
}

void AppendDouble(std::string_view bytes, std::string& out) {
  double value = 0;
  std::memcpy(&value, bytes.data(), sizeof value);
  out += std::isfinite(value) ? google::protobuf::io::SimpleDtoa(value)
         : std::isnan(value)  ? "\"NaN\""
         : value > 0          ? "\"Infinity\""
                              : "\"-Infinity\"";
}

void AppendValue(const Member& member, Entry entry, std::string& out) {
  if (member.type == FieldDescriptor::TYPE_STRING) {
    out += '"';
    AppendProtoJsonText(entry.bytes, out);
    out += '"';
  } else if (entry.is_varint) {
    AppendVarint(member, entry.varint, out);
  } else if (member.end == '}') {
    AppendValue((*member.inner)[1], Entry::Take(entry.bytes), out);
    out += ':';
    AppendValue((*member.inner)[2], Entry::Take(entry.bytes), out);
  } else if (member.inner != nullptr) {
    AppendMessage(*member.inner, entry.bytes, out);
  } else if (member.type == FieldDescriptor::TYPE_BYTES) {
    absl::StrAppend(&out, "\"", absl::Base64Escape(entry.bytes), "\"");
  } else if (member.type == FieldDescriptor::TYPE_DOUBLE) {
    AppendDouble(entry.bytes, out);
  } else {
    // A packed list.
    for (; !entry.bytes.empty(); out += entry.bytes.empty() ? "" : ",")
      AppendVarint(member, TakeVarint(entry.bytes), out);
  }
}

void AppendMessage(const Layout& layout, std::string_view bytes, std::string& out) {
  // The comma before the first member becomes the brace.
  const size_t start = out.size();
  const Member* open = nullptr;
  while (!bytes.empty()) {
    const Entry entry = Entry::Take(bytes);
    if (entry.number >= layout.size() || layout[entry.number].field == nullptr) continue;
    const Member& member = layout[entry.number];
    if (&member == open) {
      out += ',';
    } else {
      if (open != nullptr && open->end != 0) out += open->end;
      out += member.start;
      open = &member;
    }
    AppendValue(member, entry, out);
  }
  if (open == nullptr) out += ',';
  if (open != nullptr && open->end != 0) out += open->end;
  out[start] = '{';
  out += '}';
}

}  // namespace

void AppendJsonOfWire(const Descriptor& type, std::string_view bytes, std::string& out) {
  CountText(bytes);
  AppendMessage(LayoutOf(type), bytes, out);
}

void AppendJsonLinesOfWire(const FieldDescriptor& field, std::string_view key,
                           std::string_view& bytes, std::string& out) {
  CountText(bytes);
  const Layout& layout = LayoutOf(*field.message_type());
  const std::string start = absl::StrCat("{\"", key, "\":");
  for (std::string_view rest = bytes; !rest.empty(); bytes = rest) {
    const Entry entry = Entry::Take(rest);
    if (std::cmp_not_equal(entry.number, field.number())) return;
    out += start;
    AppendMessage(layout, entry.bytes, out);
    out += "}\n";
  }
}

}  // namespace apimeta::render
