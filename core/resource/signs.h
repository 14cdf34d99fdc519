#ifndef APIMETA_CORE_RESOURCE_SIGNS_H_
#define APIMETA_CORE_RESOURCE_SIGNS_H_

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "apimeta/v1/guess.pb.h"

namespace apimeta {

// A guess that scores less than this is discarded.
inline constexpr double kLeastScore = 0.5;

// Adds a piece of evidence to `guess`, and `weight` to its score, which stays between 0 and 1.
inline void AddSign(double weight, std::string evidence, v1::Guess& guess) {
  guess.set_score(std::round(100 * std::clamp(guess.score() + weight, 0.0, 1.0)) / 100);
  guess.add_evidence(std::move(evidence));
}

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_SIGNS_H_
