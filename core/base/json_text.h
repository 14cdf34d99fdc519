#ifndef APIMETA_CORE_BASE_JSON_TEXT_H_
#define APIMETA_CORE_BASE_JSON_TEXT_H_

#include <string>
#include <string_view>

namespace apimeta {

// Appends UTF-8 `text` as a JSON string, with its quotes.
void AppendJsonString(std::string_view text, std::string& out);
std::string JsonString(std::string_view text);

// Whether `text` has a character that a JSON string must escape.
bool NeedsJsonEscapes(std::string_view text);

// Whether `text` is a valid JSON number.
bool IsJsonNumber(std::string_view text);

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_JSON_TEXT_H_
