#ifndef APIMETA_CORE_DIFF_BLIND_SPOTS_H_
#define APIMETA_CORE_DIFF_BLIND_SPOTS_H_

#include <string>
#include <vector>

#include "core/diff/snapshot.h"

namespace apimeta::diff {

// What a comparison with this new version says nothing about, as v1::DiffSummary.not_compared has
// it. `warnings` are those of reading both versions.
std::vector<std::string> BlindSpotsOf(const Snapshot& after, bool classifies, int warnings);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_BLIND_SPOTS_H_
