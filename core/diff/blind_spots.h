#ifndef APIMETA_CORE_DIFF_BLIND_SPOTS_H_
#define APIMETA_CORE_DIFF_BLIND_SPOTS_H_

#include <string>
#include <vector>

#include "core/diff/snapshot.h"

namespace apimeta::diff {

// What the comparison does not cover, for v1::DiffSummary.not_compared. `classifies` says whether
// personal data is looked for. `warnings` is the number of warnings from reading both versions.
std::vector<std::string> BlindSpotsOf(const Snapshot& after, bool classifies, int warnings);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_BLIND_SPOTS_H_
