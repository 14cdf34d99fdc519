#ifndef APIMETA_CORE_DIFF_FIELD_CHANGES_H_
#define APIMETA_CORE_DIFF_FIELD_CHANGES_H_

#include <string>
#include <string_view>
#include <vector>

#include "apimeta/v1/diff.pb.h"
#include "core/model/type.h"

namespace apimeta::diff {

struct Difference {
  v1::ChangeKind kind;
  bool is_breaking = false;
  std::string old_value;
  std::string new_value;
  // Of an enum.
  std::vector<std::string_view> removed_values;
  std::vector<std::string_view> added_values;
};

// Such as "array of date-time" or "object or string". It names no component.
std::string Describe(const Type& type);

// Whether it allows any value, as null does.
bool IsUntyped(const Type* type);

// What differs between two versions of a field, apart from the records in it and its
// classification.
std::vector<Difference> CompareFields(const Field& before, const Field& after);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_FIELD_CHANGES_H_
