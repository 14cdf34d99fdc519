#ifndef APIMETA_CORE_DISCOVERY_RULE_INDEX_H_
#define APIMETA_CORE_DISCOVERY_RULE_INDEX_H_

#include <bitset>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "core/discovery/rule.h"

namespace apimeta::discovery {

// A rule that matches a field: the field's name ends in `name`, which is one of the rule's names.
struct NameMatch {
  const Rule* rule;
  std::string_view name;
  // The words of the field's name before `name`, each in the singular.
  absl::InlinedVector<std::string, 2> qualifiers;
};
using NameMatches = absl::InlinedVector<NameMatch, 3>;

// Finds rules by name and format. The rules must outlive the index.
class RuleIndex {
 public:
  explicit RuleIndex(std::span<const Rule> rules);

  // The longest match comes first. Matches of equal length are in the order of the rules.
  NameMatches MatchName(std::string_view field_name) const;
  const Rule* MatchFormat(std::string_view format) const;

 private:
  struct Entry {
    absl::InlinedVector<const Rule*, 1> rules;
    bool is_filler = false;
  };
  using Entries = absl::flat_hash_map<std::string_view, Entry>;

  static constexpr size_t kSieveBits = size_t{1} << 14;

  static size_t SieveBitOf(std::string_view name);
  const Entries::value_type* Find(std::string_view name) const;
  // Matches the endings of a name with no word breaks, such as "customeremail".
  void MatchCompound(std::string_view compound, NameMatches& matches) const;

  Entries by_name_;
  // A one-hash Bloom filter. Most names have no rule, and this rejects them without a map lookup.
  std::bitset<kSieveBits> sieve_;
  absl::flat_hash_map<std::string_view, const Rule*> by_format_;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_RULE_INDEX_H_
