#ifndef APIMETA_CORE_DIFF_DATASET_CHANGES_H_
#define APIMETA_CORE_DIFF_DATASET_CHANGES_H_

#include "absl/status/status.h"
#include "core/diff/comparison.h"
#include "core/diff/snapshot.h"

namespace apimeta::diff {

// Pairs the endpoints of two versions, reports those that were added or removed, and compares the
// others. The snapshots must outlive `comparison`.
absl::Status CompareDatasets(const Snapshot& before, const Snapshot& after, Comparison& comparison);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_DATASET_CHANGES_H_
