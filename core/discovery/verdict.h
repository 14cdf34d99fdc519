#ifndef APIMETA_CORE_DISCOVERY_VERDICT_H_
#define APIMETA_CORE_DISCOVERY_VERDICT_H_

#include <cstdint>
#include <string_view>

#include "apimeta/v1/guess.pb.h"
#include "core/discovery/rule.h"

namespace apimeta::discovery {

// A set of classifications, as bits that one Classifier gives out.
using PiiSet = uint64_t;

// What a field holds, and why.
struct Verdict {
  enum class Sign : uint8_t {
    kNone,
    kRequest,
    kExtension,
    kFormat,
    kName,
    kContext,
    kNeighbour,
    kCompanion,
    kDescription,
    kExample,
    kBlock
  };

  void Explain(v1::Guess& guess) const;

  // Empty if it is unclassified.
  std::string_view classification;
  // Its classification's bit, if that is personal data.
  PiiSet pii = 0;
  Sign sign = Sign::kNone;
  double score = 0;
  // What the sign was.
  std::string_view found;
  std::string_view context;
};

// Its `pii` is 1 or 0, until a Classifier gives it its bit.
inline Verdict VerdictOf(const Rule& rule, Verdict::Sign sign, std::string_view found,
                         std::string_view context = {}) {
  return {rule.classification, rule.is_pii, sign, rule.score, found, context};
}

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_VERDICT_H_
