#ifndef APIMETA_CORE_CATALOG_SELECTION_H_
#define APIMETA_CORE_CATALOG_SELECTION_H_

#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/catalog.pb.h"
#include "core/catalog/dataset_plan.h"
#include "core/discovery/exposure.h"

namespace apimeta {

struct SelectedDataset {
  const CatalogSchema* schema;
  const Dataset* dataset;
};

// The datasets that match the options `only_schemas` and `only_pii`. The paths of the other
// datasets get a diagnostic, and count as skipped.
absl::StatusOr<std::vector<SelectedDataset>> SelectDatasets(CatalogPlan& plan,
                                                            const v1::CatalogOptions& options,
                                                            discovery::Exposure& exposure,
                                                            Diagnostics& diagnostics);

}  // namespace apimeta

#endif  // APIMETA_CORE_CATALOG_SELECTION_H_
