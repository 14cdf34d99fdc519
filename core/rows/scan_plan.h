#ifndef APIMETA_CORE_ROWS_SCAN_PLAN_H_
#define APIMETA_CORE_ROWS_SCAN_PLAN_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/rows.pb.h"
#include "core/base/list.h"
#include "core/rows/condition.h"

namespace apimeta::rows {

// A parameter that a scan sends.
struct Argument {
  v1::EndpointParameter parameter;
  // Each value is sent in a request of its own. Empty if the parent fills the parameter.
  std::vector<std::string> values;
  // If not empty, the parameter is a list of these, and `values` has only a placeholder.
  std::vector<std::string> elements;
  // The parent's column that fills it, or -1.
  int parent_column = -1;
  // The column that shows the value that was sent, if the response has none for it; or -1.
  int shown_in = -1;
  // With several `values`: the column that must equal the value that was sent, or -1. Without this
  // check, an API that ignores the parameter would give each row once for each value.
  int checked_in = -1;
};

// How one table is read for some predicates.
struct ScanPlan {
  const v1::SqlEndpoint* endpoint = nullptr;
  List<Argument> arguments;
  // The product of the numbers of the arguments' values.
  int64_t combinations = 1;
  // Checked on each row, whether or not the API was asked to apply them.
  std::vector<Condition> conditions;
  bool reads_parent = false;
  std::vector<v1::Predicate> parent_predicates;
};

// Chooses the endpoint, and what to send to it. `table` must outlive the result.
absl::StatusOr<ScanPlan> PlanScan(const v1::SqlTable& table,
                                  std::span<const v1::Predicate> predicates,
                                  const v1::ApiAccess& access);

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_SCAN_PLAN_H_
