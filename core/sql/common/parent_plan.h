#ifndef APIMETA_CORE_SQL_COMMON_PARENT_PLAN_H_
#define APIMETA_CORE_SQL_COMMON_PARENT_PLAN_H_

#include <string_view>

#include "apimeta/v1/sql.pb.h"

namespace apimeta::sql {

// A child's plan nests its ancestors, and protobuf parsers refuse messages 100 levels deep.
inline constexpr int kMostAncestors = 8;

// Stores `parent` in the plan of `child`, without its comments and suggestions. `parent` needs no
// columns but those of its parameters.
v1::ParentPlan& SetParent(v1::SqlTable parent, v1::SqlTable& child);

// Lets the value at `pointer` in the parent's records fill a parameter of the child.
void AddParentKey(std::string_view parameter, std::string_view pointer, v1::ParentPlan& plan);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_COMMON_PARENT_PLAN_H_
