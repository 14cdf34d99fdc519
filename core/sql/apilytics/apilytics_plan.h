#ifndef APIMETA_CORE_SQL_APILYTICS_APILYTICS_PLAN_H_
#define APIMETA_CORE_SQL_APILYTICS_APILYTICS_PLAN_H_

#include <span>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "core/sql/apilytics/apilytics_sources.h"

namespace apimeta::sql {

// Adds to each table the plan that is needed to read its rows.
class ApilyticsPlanner {
 public:
  // Both must outlive this.
  ApilyticsPlanner(const Api& api, std::span<const ApilyticsSource> sources);

  // `table` has the endpoint of `source` and, if it is a child, its parent's key as first column.
  void AddPlan(const ApilyticsSource& source, v1::SqlTable& table, int ancestors = 0) const;

 private:
  void AddParent(const v1::ParentJoin& join, v1::SqlTable& table, int ancestors) const;

  const Api& api_;
  absl::flat_hash_map<std::string_view, const ApilyticsSource*> by_name_;
};

// Adds the column that holds the key of a child row's parent.
void AddParentColumn(const v1::ApilyticsTable& config, v1::SqlTable& table);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_APILYTICS_APILYTICS_PLAN_H_
