#ifndef APIMETA_CORE_SQL_APILYTICS_APILYTICS_COLUMNS_H_
#define APIMETA_CORE_SQL_APILYTICS_APILYTICS_COLUMNS_H_

#include "absl/status/status.h"
#include "apimeta/v1/sql.pb.h"
#include "core/base/budget.h"
#include "core/model/diagnostics.h"
#include "core/model/type.h"

namespace apimeta::sql {

struct Flattening {
  // Levels of nested objects that become columns, as far as `unfold` allows.
  int depth = 0;
  const v1::UnfoldOptions& unfold;
  // An array of the record whose elements are the rows, or null.
  const Field* exploded = nullptr;
  bool with_value_types = false;
  // Does not flatten the objects that APIlytics keeps as JSON text (SqlOptions.exact_columns).
  bool is_exact = false;
};

// Adds the columns of `record` after those that the table has.
absl::Status AddFlattenedColumns(const Object& record, const Flattening& flattening,
                                 v1::SqlTable& table, Diagnostics& diagnostics, Budget& budget);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_APILYTICS_APILYTICS_COLUMNS_H_
