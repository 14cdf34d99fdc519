#ifndef APIMETA_CORE_DIFF_PAIRING_H_
#define APIMETA_CORE_DIFF_PAIRING_H_

#include <algorithm>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace apimeta::diff {

// Matches the items of an old list with those of a new one. Call PairBy() once for each kind of
// key, the most reliable first.
class Pairing {
 public:
  static constexpr size_t kNone = -1;

  Pairing(size_t old_size, size_t new_size) : of_old_(old_size, kNone), of_new_(new_size, kNone) {}

  // Pairs, in order, the items that are still unpaired and have equal keys. An empty key pairs
  // nothing.
  template <typename Items, typename KeyOf>
  void PairBy(const Items& before, const Items& after, KeyOf key_of) {
    if (pairs_ == std::min(of_old_.size(), of_new_.size())) return;
    absl::flat_hash_map<std::string, std::vector<size_t>> free;
    for (size_t i = of_new_.size(); i-- > 0;) {
      if (of_new_[i] == kNone) free[key_of(after[i])].push_back(i);
    }
    free.erase("");
    for (size_t i = 0; i < of_old_.size(); ++i) {
      const auto found = of_old_[i] == kNone ? free.find(key_of(before[i])) : free.end();
      if (found == free.end() || found->second.empty()) continue;
      Pair(i, found->second.back());
      found->second.pop_back();
    }
  }

  void Pair(size_t old_index, size_t new_index) {
    of_old_[old_index] = new_index;
    of_new_[new_index] = old_index;
    ++pairs_;
  }

  // The position of an item's partner in the other list, or kNone.
  size_t OfOld(size_t index) const { return of_old_[index]; }
  size_t OfNew(size_t index) const { return of_new_[index]; }

 private:
  std::vector<size_t> of_old_;
  std::vector<size_t> of_new_;
  size_t pairs_ = 0;
};

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_PAIRING_H_
