#ifndef APIMETA_CORE_ROWS_SCALARS_H_
#define APIMETA_CORE_ROWS_SCALARS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "apimeta/v1/plan.pb.h"
#include "core/document/value.h"

namespace apimeta::rows {

// How well a value suits a type.
enum class Fit : uint8_t { kExact, kConverted, kWrong };

bool IsScalar(v1::ValueKind kind);

// Converts a JSON scalar from the kind `given` to the kind `wanted`, and appends it. Appends
// nothing if the result is kWrong. `is_typed` asks for ROW_FORM_TYPED.
Fit AppendScalar(Value::Kind given, std::string_view text, v1::ValueKind wanted, bool is_typed,
                 std::string& out);

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_SCALARS_H_
