#include "core/diff/pii_digest.h"

#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/crc/crc32c.h"

namespace apimeta::diff {

uint32_t PiiDigests::Of(const Type& value) {
  // A level is searched only if the levels above it have fewer records than this.
  constexpr size_t kMostRecords = 200;
  const Object* top = InnermostOf(value).object;
  const auto [known, is_new] = known_.try_emplace(top);
  if (!is_new || top == nullptr) return known->second;
  absl::flat_hash_set<const Object*> seen = {top};
  std::vector<const Object*> level = {top};
  for (size_t searched = 0; !level.empty() && searched < kMostRecords;) {
    searched += level.size();
    for (const Object* record : std::exchange(level, {})) {
      const std::span<const discovery::Verdict> verdicts = classifier_.Classify(*record);
      for (const Field& field : record->fields) {
        if (discovery::VerdictOn(field, *record, verdicts).pii != 0)
          known->second += static_cast<uint32_t>(absl::ComputeCrc32c(field.name));
        const Object* inner = InnermostOf(*field.type).object;
        if (inner != nullptr && seen.insert(inner).second) level.push_back(inner);
      }
    }
  }
  return known->second;
}

}  // namespace apimeta::diff
