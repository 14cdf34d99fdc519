#ifndef APIMETA_CORE_DIFF_DATASET_CHANGES_H_
#define APIMETA_CORE_DIFF_DATASET_CHANGES_H_

#include <span>

#include "absl/status/status.h"
#include "core/catalog/dataset_plan.h"
#include "core/diff/comparison.h"
#include "core/model/api.h"

namespace apimeta::diff {

struct Version {
  Api& api;
  std::span<const Dataset* const> datasets;
};

// Pairs the datasets of two versions, notes those that came or went, and adds the records that
// each method of the others returns.
absl::Status CompareDatasets(const Version& before, const Version& after, Comparison& comparison);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_DATASET_CHANGES_H_
