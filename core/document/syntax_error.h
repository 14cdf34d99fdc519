#ifndef APIMETA_CORE_DOCUMENT_SYNTAX_ERROR_H_
#define APIMETA_CORE_DOCUMENT_SYNTAX_ERROR_H_

#include <cstddef>
#include <string_view>

#include "absl/status/status.h"

namespace apimeta {

// A 1-based position in a text. Columns count characters, not bytes.
struct TextPosition {
  size_t line = 1;
  size_t column = 1;
};

TextPosition PositionOf(std::string_view text, size_t offset);

// The error for a document that is not well-formed `language`.
absl::Status SyntaxError(std::string_view document, std::string_view language,
                         TextPosition position, std::string_view problem);

}  // namespace apimeta

#endif  // APIMETA_CORE_DOCUMENT_SYNTAX_ERROR_H_
