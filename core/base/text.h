#ifndef APIMETA_CORE_BASE_TEXT_H_
#define APIMETA_CORE_BASE_TEXT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace apimeta {

// The start of UTF-8 `text`, at most `max_bytes` long and cut between characters.
std::string_view CutText(std::string_view text, size_t max_bytes);

// `text` in single quotes for a message, shortened if it is long.
std::string Quoted(std::string_view text);

// `text` as valid UTF-8 on one line that is safe for a terminal or a log: control characters,
// direction overrides and stray bytes are written as escapes.
std::string Printable(std::string_view text);

// "1 field", "2 fields". `plural` is for nouns that take more than an "s".
std::string Counted(int64_t count, std::string_view noun, std::string_view plural = {});

// `text` with its first letter as a capital.
std::string Capitalized(std::string_view text);

// UTF-8 `text` in lower case.
std::string Lowercased(std::string_view text);

// `text` with '%' and each of the `reserved` characters written as percent escapes.
std::string PercentEscape(std::string_view text, std::string_view reserved);

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_TEXT_H_
