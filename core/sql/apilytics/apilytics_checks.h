#ifndef APIMETA_CORE_SQL_APILYTICS_APILYTICS_CHECKS_H_
#define APIMETA_CORE_SQL_APILYTICS_APILYTICS_CHECKS_H_

#include <optional>
#include <string>
#include <string_view>

#include "apimeta/v1/sql_config.pb.h"

namespace apimeta::sql {

inline constexpr int kMaxFlattenDepth = 63;

// What is wrong with a configured table.
struct TableFault {
  int table = 0;
  // The key at fault, as a HOCON file spells it. It may be a key that is missing.
  std::string_view key;
  std::string problem;
};

std::optional<TableFault> FindTableFault(const v1::ApilyticsConfig& config);

bool LacksCursorPath(const v1::Pagination& paging);

// The name in the first "{...}", or nothing.
std::string_view FirstPlaceholder(std::string_view path);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_APILYTICS_APILYTICS_CHECKS_H_
