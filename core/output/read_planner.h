#ifndef APIMETA_CORE_OUTPUT_READ_PLANNER_H_
#define APIMETA_CORE_OUTPUT_READ_PLANNER_H_

#include <string_view>

#include "absl/status/status.h"
#include "apimeta/v1/sql.pb.h"
#include "core/model/api.h"

namespace apimeta {

// Tells an output how to read the rows of an operation. It is an interface because the plans come
// from core/sql/, and one output may not import another. The job supplies the implementation.
class ReadPlanner {
 public:
  virtual ~ReadPlanner() = default;

  // `options` plus the parts of the model that the planner needs.
  virtual ReadOptions Widen(ReadOptions options) const = 0;
  // `api` outlives the planner.
  virtual absl::Status Start(Api& api) = 0;

  // A table that has a read plan, and columns only for its parameters. Its filters, and any
  // parameter that is also a field of the records, give the field's name as their column.
  // `records_path` is a JSON Pointer. If it is empty, a response that is not an array is one
  // record.
  virtual v1::SqlTable Plan(const Path& path, const Operation& operation,
                            std::string_view records_path) const = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OUTPUT_READ_PLANNER_H_
