#include "core/render/proto_json_string.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "absl/strings/str_format.h"
#include "utf8proc.h"

namespace apimeta::render {
namespace {

constexpr std::array<bool, 256> kIsPlain = [] {
  std::array<bool, 256> is_plain = {};
  for (int c = ' '; c <= '~'; ++c) is_plain[c] = c != '"' && c != '\\' && c != '<' && c != '>';
  return is_plain;
}();

// Markup, and characters that are invisible or change the direction of text.
constexpr std::pair<int32_t, int32_t> kEscaped[] = {
    {0, 0x1f},          {'<', '<'},         {'>', '>'},        {0x7f, 0x9f},     {0xad, 0xad},
    {0x600, 0x603},     {0x6dd, 0x6dd},     {0x70f, 0x70f},    {0x17b4, 0x17b5}, {0x200b, 0x200f},
    {0x2028, 0x202e},   {0x2060, 0x2064},   {0x2066, 0x206f},  {0xfeff, 0xfeff}, {0xfff9, 0xfffb},
    {0x1d173, 0x1d17a}, {0xe0001, 0xe0001}, {0xe0020, 0xe007f}};

// Copies the block at `at`, and returns whether it is plain. Eight bytes fill half of it.
template <size_t kBytes>
[[gnu::always_inline]] inline bool CopyBlock(std::string_view text, size_t at, char* out) {
  using Block [[gnu::vector_size(16)]] = int8_t;
  Block block = {};
  std::memcpy(&block, &text[at], kBytes);
  std::memcpy(out + at, &block, kBytes);
  const Block others =
      (block < ' ') | (block == 0x7f) | (block == '"') | (block == '\\') | ((block | 2) == '>');
  uint64_t halves[2];
  std::memcpy(halves, &others, sizeof others);
  return (halves[0] | (kBytes > 8 ? halves[1] : 0)) == 0;
}

// Takes the first character of `text`.
void AppendOther(std::string_view& text, std::string& out) {
  constexpr std::string_view kShort = "\"\\\n\r\t\f\b", kLetters = "\"\\nrtfb";
  utf8proc_int32_t code = -1;
  const size_t length = std::max<utf8proc_ssize_t>(
      1, utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &code));
  if (const size_t at = kShort.find(text[0]); at != std::string_view::npos) {
    out.append({'\\', kLetters[at]});
  } else if (code < 0) {
    out += ' ';
  } else if (std::ranges::none_of(kEscaped, [code](auto range) {
               return range.first <= code && code <= range.second;
             })) {
    out.append(text.substr(0, length));
  } else if (code <= 0xffff) {
    absl::StrAppendFormat(&out, "\\u%04x", code);
  } else {
    absl::StrAppendFormat(&out, "\\u%04x\\u%04x", 0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff));
  }
  text.remove_prefix(length);
}

}  // namespace

size_t CopyPlainStart(std::string_view text, char* out) {
  const size_t size = text.size();
  size_t at = 0;
  // The last block overlaps the one before it.
  if (size >= 16) {
    while (at + 16 < size && CopyBlock<16>(text, at, out)) at += 16;
    if (at + 16 >= size && CopyBlock<16>(text, size - 16, out)) return size;
  } else if (size >= 8 && CopyBlock<8>(text, 0, out) && CopyBlock<8>(text, size - 8, out)) {
    return size;
  }
  for (; at < size && kIsPlain[static_cast<uint8_t>(text[at])]; ++at) out[at] = text[at];
  return at;
}

void AppendProtoJsonText(std::string_view text, std::string& out) {
  std::array<char, 1024> plain;
  while (!text.empty()) {
    const size_t size = CopyPlainStart(text.substr(0, plain.size()), plain.data());
    out.append(plain.data(), size);
    text.remove_prefix(size);
    if (size < plain.size() && !text.empty()) AppendOther(text, out);
  }
}

}  // namespace apimeta::render
