#ifndef APIMETA_CORE_BASE_SQL_TEXT_H_
#define APIMETA_CORE_BASE_SQL_TEXT_H_

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace apimeta {

// Quotes `text` as a SQL identifier or string, doubling each `quote` inside it: 'it''s'.
inline std::string SqlQuoted(std::string_view text, char quote) {
  const std::string_view mark(&quote, 1);
  return absl::StrCat(mark, absl::StrReplaceAll(text, {{mark, std::string(2, quote)}}), mark);
}

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_SQL_TEXT_H_
