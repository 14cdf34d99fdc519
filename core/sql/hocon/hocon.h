#ifndef APIMETA_CORE_SQL_HOCON_HOCON_H_
#define APIMETA_CORE_SQL_HOCON_HOCON_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "core/sql/hocon/hocon_value.h"

namespace apimeta::sql {

// Parses HOCON. A substitution such as ${a.b} takes the last value that the file gives that path,
// or else the variable of that name. A self-reference, as in `a = ${a} [1]`, takes the previous
// value. Whatever is under the top-level key that `secret` names is skipped: it is not in the
// result, and its variables are not looked up. An error starts with `name`, and quotes nothing of
// the text.
absl::StatusOr<HoconValue> ParseHocon(std::string_view text, std::string_view name,
                                      const HoconVariables& variables, std::string_view secret);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_HOCON_HOCON_H_
