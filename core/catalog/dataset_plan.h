#ifndef APIMETA_CORE_CATALOG_DATASET_PLAN_H_
#define APIMETA_CORE_CATALOG_DATASET_PLAN_H_

#include <map>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/diagnostic.pb.h"
#include "core/catalog/dataset_records.h"
#include "core/model/api.h"

namespace apimeta {

struct CatalogSchema {
  std::string_view name;
  std::vector<Dataset> datasets;
};

struct CatalogPlan {
  std::vector<CatalogSchema> schemas;
  // How many paths give no dataset, by the reason.
  std::map<v1::DiagnosticCode, int> skipped_paths;
};

// Groups paths into datasets and datasets into schemas, each in order of first appearance. A path
// that gives no dataset gets a diagnostic.
//
// A path without a tag goes into `untagged_schema`, which must outlive the plan. If that is empty,
// a lenient source uses the schema "default". For a strict source the path is then an error if
// `needs_name`, and otherwise goes into a schema with no name.
absl::StatusOr<CatalogPlan> PlanDatasets(Api& api, std::string_view untagged_schema,
                                         bool needs_name);

}  // namespace apimeta

#endif  // APIMETA_CORE_CATALOG_DATASET_PLAN_H_
