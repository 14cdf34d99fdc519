#ifndef APIMETA_CORE_ROWS_JSON_DATA_H_
#define APIMETA_CORE_ROWS_JSON_DATA_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/limits.h"
#include "core/document/document.h"

namespace apimeta::rows {

// Parses an object or an array. `name` is what an error calls the text.
absl::StatusOr<std::unique_ptr<Document>> ParseData(std::string_view text, std::string_view name,
                                                    const Limits& limits);

// Whether the text starts like an object or an array.
bool StartsLikeData(std::string_view text);

// What a JSON Pointer leads to, or null. In an array, -1 is the last element.
const Value* ValueAt(const Value& root, std::string_view pointer);

// Follows the keys in `steps` from `value`, into every element of any array on the way, and adds
// the values that it reaches to `ends`. Returns whether the path exists.
bool Follow(const Value& value, std::span<const std::string> steps,
            std::vector<const Value*>& ends);

inline bool IsNull(const Value* value) {
  return value == nullptr || value->kind() == Value::Kind::kNull;
}

// The text of a string, a number or a boolean. Else empty.
inline std::string_view ScalarText(const Value* value) {
  return IsNull(value) ? std::string_view() : value->text();
}

// Hashes that are the same in every process and release.
uint64_t StableHash(std::string_view text, uint64_t seed = 0);
uint64_t StableHash(const Value& value, uint64_t seed = 0);

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_JSON_DATA_H_
