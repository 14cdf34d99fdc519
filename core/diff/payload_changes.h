#ifndef APIMETA_CORE_DIFF_PAYLOAD_CHANGES_H_
#define APIMETA_CORE_DIFF_PAYLOAD_CHANGES_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "core/diff/comparison.h"
#include "core/diff/snapshot.h"

namespace apimeta::diff {

// The call that is being compared, to which findings are attached.
struct CallInHand {
  std::string_view dataset;
  // Such as "GET /orders".
  std::string name;
};

// Pairs the responses and media types that two versions of a call return, and compares them.
absl::Status CompareData(const CallInHand& call, const CallPayloads& was, const CallPayloads& is,
                         Comparison& comparison);

// Looks for new personal data in the call's other payloads (CallPayloads::others). `was` is null if
// the call is new.
absl::Status CompareOthers(const CallInHand& call, const CallPayloads* was, const CallPayloads& is,
                           Comparison& comparison);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_PAYLOAD_CHANGES_H_
