#ifndef APIMETA_CORE_DIFF_PII_DIGEST_H_
#define APIMETA_CORE_DIFF_PII_DIGEST_H_

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "core/discovery/classifier.h"
#include "core/model/type.h"

namespace apimeta::diff {

// Computes a digest of the names of the personal fields in a value, so that a waiver stops matching
// when the value gains another such field. The order of the fields does not matter.
class PiiDigests {
 public:
  explicit PiiDigests(discovery::Classifier& classifier) : classifier_(classifier) {}

  // 0 if it holds no record with personal data.
  uint32_t Of(const Type& value);

 private:
  discovery::Classifier& classifier_;
  absl::flat_hash_map<const Object*, uint32_t> known_;
};

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_PII_DIGEST_H_
