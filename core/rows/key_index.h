#ifndef APIMETA_CORE_ROWS_KEY_INDEX_H_
#define APIMETA_CORE_ROWS_KEY_INDEX_H_

#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace apimeta::rows {

// Finds the position of a key among known ones. Records nearly always have their keys in the same
// order, so it first tries the key that followed `previous` last time.
class KeyIndex {
 public:
  static constexpr int kNone = -1;

  // The position of `key`, which is the next free one if it is new.
  int Add(std::string_view key) {
    const auto [entry, is_new] = positions_.try_emplace(key, keys_.size());
    if (is_new) {
      keys_.emplace_back(key);
      followers_.push_back(kNone);
    }
    return entry->second;
  }

  // `previous` is the result for the record's previous key, or kNone for its first key.
  int Find(std::string_view key, int previous) {
    int& guess = followers_[previous + 1];
    if (guess != kNone && IsSame(keys_[guess], key)) return guess;
    const auto found = positions_.find(key);
    return found == positions_.end() ? kNone : guess = found->second;
  }

 private:
  // Most keys are short, and a call of memcmp would cost more than comparing their two ends.
  static bool IsSame(std::string_view a, std::string_view b) {
    const auto ends_agree = [&]<size_t kBytes>() {
      const size_t last = a.size() - kBytes;
      return std::memcmp(a.data(), b.data(), kBytes) == 0 &&
             std::memcmp(a.data() + last, b.data() + last, kBytes) == 0;
    };
    if (a.size() != b.size() || a.size() < 4 || a.size() > 16) return a == b;
    return a.size() < 8 ? ends_agree.operator()<4>() : ends_agree.operator()<8>();
  }

  std::vector<std::string> keys_;
  absl::flat_hash_map<std::string, int> positions_;
  std::vector<int> followers_ = {kNone};
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_KEY_INDEX_H_
