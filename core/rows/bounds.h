#ifndef APIMETA_CORE_ROWS_BOUNDS_H_
#define APIMETA_CORE_ROWS_BOUNDS_H_

#include <optional>
#include <string>
#include <string_view>

#include "apimeta/v1/rows.pb.h"

namespace apimeta::rows {

// The value to send in a filter's parameter so that the API returns at least the rows that
// `predicate` allows: for `id >= 10` and a "gt" filter, "9". Nothing if no value is safe.
// `operation` is the filter's: "gt", "gte", "lt" or "lte".
std::optional<std::string> BoundFor(const v1::Predicate& predicate, v1::ValueKind column,
                                    std::string_view operation, v1::ValueKind parameter);

// A predicate's value as a parameter takes it. A time gets its zone.
std::string ParameterText(std::string_view value, v1::ValueKind column);

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_BOUNDS_H_
