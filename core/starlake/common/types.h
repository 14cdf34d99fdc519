#ifndef APIMETA_CORE_STARLAKE_COMMON_TYPES_H_
#define APIMETA_CORE_STARLAKE_COMMON_TYPES_H_

#include <string_view>

#include "core/model/type.h"

namespace apimeta::starlake {

// This type parses RFC 3339, which Starlake's `timestamp` does not. Both give a timestamp column.
inline constexpr std::string_view kDateTimeType = "iso_date_time";

// The Starlake type for a value that is not expanded as a struct.
std::string_view PrimitiveOf(const Type& value);

// Whether every Starlake project has this type.
bool IsBuiltInType(std::string_view name);

// Whether a built-in type other than `struct` suits `value`: it holds all such values, or is a
// narrower type of the same kind, as `date` is for a string and `short` for an integer.
bool Suits(std::string_view built_in, const Type& value);

// Whether the document lets `value` be anything, or one of several kinds that include `kind`.
bool LeavesOpen(const Type& value, Kinds kind);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_COMMON_TYPES_H_
