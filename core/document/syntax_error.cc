#include "core/document/syntax_error.h"

#include "absl/strings/str_cat.h"
#include "core/base/error.h"

namespace apimeta {

TextPosition PositionOf(std::string_view text, size_t offset) {
  TextPosition position;
  for (const char c : text.substr(0, offset)) {
    if (c == '\n') {
      position = {position.line + 1, 1};
    } else if ((c & 0xC0) != 0x80) {
      ++position.column;
    }
  }
  return position;
}

absl::Status SyntaxError(std::string_view document, std::string_view language,
                         TextPosition position, std::string_view problem) {
  return Error(
      v1::ERROR_REASON_SYNTAX_ERROR,
      absl::StrCat(document, " is not valid ", language, " at line ", position.line, ", column ",
                   position.column, ": ", problem, ". Correct the document and try again."));
}

}  // namespace apimeta
