#ifndef APIMETA_CORE_SQL_TRINO_TYPES_H_
#define APIMETA_CORE_SQL_TRINO_TYPES_H_

#include <string>
#include <string_view>

#include "core/model/type.h"
#include "core/table/unfolding.h"

namespace apimeta::sql {

// The connector's name for a path, a field or a parameter. It may be empty.
std::string TrinoIdentifier(std::string_view text);

// The record that a type holds inside any arrays and maps, or null.
const Object* TrinoRecordIn(const Type& type);

struct TrinoType {
  std::string shown;
  // With the names of rows' fields in quotes.
  std::string quoted;
};

TrinoType TrinoTypeOf(const Unfolding& tree, const Unfolding::Node& node);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_TRINO_TYPES_H_
