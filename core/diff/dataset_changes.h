#ifndef APIMETA_CORE_DIFF_DATASET_CHANGES_H_
#define APIMETA_CORE_DIFF_DATASET_CHANGES_H_

#include "absl/status/status.h"
#include "core/diff/comparison.h"
#include "core/diff/version.h"

namespace apimeta::diff {

// Pairs the datasets of two versions, notes those that came or went, and adds what each method of
// the others returns. The versions must outlive `comparison`.
absl::Status CompareDatasets(const Version& before, const Version& after, Comparison& comparison);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_DATASET_CHANGES_H_
