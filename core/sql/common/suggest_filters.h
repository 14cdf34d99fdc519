#ifndef APIMETA_CORE_SQL_COMMON_SUGGEST_FILTERS_H_
#define APIMETA_CORE_SQL_COMMON_SUGGEST_FILTERS_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "apimeta/v1/sql.pb.h"
#include "core/model/api.h"
#include "core/model/type.h"

namespace apimeta::sql {

// A profile's name for the column of a top-level field.
using ColumnNamer = absl::FunctionRef<std::string(std::string_view field)>;

// Adds the query parameters that seem to filter a list of `record`, apart from paging parameters.
void SuggestFilters(const Operation& operation, const Object& record, ColumnNamer column_name,
                    v1::SqlSuggestions& suggestions);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_COMMON_SUGGEST_FILTERS_H_
