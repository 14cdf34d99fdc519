#ifndef APIMETA_CORE_SQL_ENGINES_QUOTING_H_
#define APIMETA_CORE_SQL_ENGINES_QUOTING_H_

#include <string>
#include <string_view>

#include "core/base/json_text.h"
#include "core/base/text.h"

namespace apimeta::sql {

// `text` as a quoted string of YAML, HOCON or JSON, with terminal control characters escaped.
inline std::string Literal(std::string_view text) { return Printable(JsonString(text)); }

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_ENGINES_QUOTING_H_
