#include "core/base/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <bitset>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/base/work.h"

namespace apimeta {
namespace {

// Returns the character's length in bytes, or a negative number if it is not UTF-8.
utf8proc_ssize_t FirstCharacter(std::string_view text, utf8proc_int32_t& code) {
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                          &code);
}

void AppendCharacter(utf8proc_int32_t code, std::string& out) {
  utf8proc_uint8_t bytes[4];
  out.append(bytes, bytes + utf8proc_encode_char(code, bytes));
}

bool IsPlainAscii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

bool IsUnsafe(utf8proc_int32_t code) {
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string_view CutText(std::string_view text, size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  while (max_bytes > 0 && (text[max_bytes] & 0xC0) == 0x80) --max_bytes;
  return text.substr(0, max_bytes);
}

std::string Quoted(std::string_view text) {
  const std::string_view start = CutText(text, 300);
  return absl::StrCat("'", start, start.size() < text.size() ? "...'" : "'");
}

std::string Counted(int64_t count, std::string_view noun, std::string_view plural) {
  if (count != 1 && !plural.empty()) return absl::StrCat(count, " ", plural);
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

std::string Capitalized(std::string_view text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t length = FirstCharacter(text, code);
  if (length <= 0) return std::string(text);
  std::string out;
  AppendCharacter(utf8proc_totitle(code), out);
  return out.append(text.substr(length));
}

std::string Lowercased(std::string_view text) {
  CountText(text);
  if (IsPlainAscii(text)) return absl::AsciiStrToLower(text);
  std::string out;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = FirstCharacter(text, code);
    AppendCharacter(length < 0 ? 0xFFFD : utf8proc_tolower(code), out);
    text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
  }
  return out;
}

std::string PercentEscape(std::string_view text, std::string_view reserved) {
  CountText(text);
  std::bitset<256> is_escaped;
  is_escaped.set('%');
  for (const unsigned char c : reserved) is_escaped.set(c);
  if (std::ranges::none_of(text, [&](unsigned char c) { return is_escaped[c]; })) {
    return std::string(text);
  }
  std::string out;
  for (const char c : text) {
    if (is_escaped[static_cast<unsigned char>(c)]) {
      absl::StrAppendFormat(&out, "%%%02X", c);
    } else {
      out += c;
    }
  }
  return out;
}

std::string Printable(std::string_view text) {
  CountText(text);
  if (IsPlainAscii(text)) return std::string(text);
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    utf8proc_ssize_t length = FirstCharacter(text, code);
    if (length < 0) {
      absl::StrAppendFormat(&out, "\\x%02x", static_cast<unsigned char>(text[0]));
      length = 1;
    } else if (IsUnsafe(code)) {
      absl::StrAppendFormat(&out, "\\u%04x", code);
    } else {
      out.append(text.substr(0, length));
    }
    text.remove_prefix(length);
  }
  return out;
}

}  // namespace apimeta
