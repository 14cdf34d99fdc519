#ifndef APIMETA_CORE_DISCOVERY_RULE_INDEX_H_
#define APIMETA_CORE_DISCOVERY_RULE_INDEX_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "core/discovery/rule.h"

namespace apimeta::discovery {

// A rule whose names have the end of a field's name.
struct NameMatch {
  const Rule* rule;
  std::string_view name;
  // The words before that end, in the singular.
  std::vector<std::string> qualifiers;
};

// Finds rules by name and format. They must outlive it.
class RuleIndex {
 public:
  explicit RuleIndex(std::span<const Rule> rules);

  // The longest first, and then in the order of the rules.
  std::vector<NameMatch> MatchName(std::string_view field_name) const;
  const Rule* MatchFormat(std::string_view format) const;

 private:
  void Add(std::string_view ending, std::span<const std::string> before, bool needs_context,
           std::vector<NameMatch>& matches) const;

  absl::flat_hash_map<std::string_view, absl::InlinedVector<const Rule*, 1>> by_name_;
  absl::flat_hash_map<std::string_view, const Rule*> by_format_;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_RULE_INDEX_H_
