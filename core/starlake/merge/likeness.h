#ifndef APIMETA_CORE_STARLAKE_MERGE_LIKENESS_H_
#define APIMETA_CORE_STARLAKE_MERGE_LIKENESS_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/starlake/common/attributes.h"
#include "core/starlake/yaml/yaml_node.h"

namespace apimeta::starlake {

// The names and types of a table's attributes, at all levels.
using Traits = absl::flat_hash_set<std::string>;

Traits TraitsOf(const Attributes& attributes);
// The same for the `table` block of a file.
Traits TraitsOf(const YamlNode& table);

// The Jaccard similarity of two tables' traits, from 0 to 1.
double Likeness(const Traits& a, const Traits& b);

// Finds the files that may be most similar to a table, without comparing it with all of them.
class LikenessIndex {
 public:
  struct Shortlist {
    // Indexes of files, in ascending order. At most 65.
    std::vector<size_t> files;
    // An upper bound on the Likeness() of any file that is not listed.
    double best_of_rest = 0;
  };

  // `files` must outlive this.
  explicit LikenessIndex(std::span<const Traits> files);

  // Lists a file with identical traits, if any, and the files that share the table's rarest traits.
  Shortlist For(const Traits& table) const;

 private:
  absl::flat_hash_map<std::string_view, std::vector<size_t>> by_trait_;
  absl::flat_hash_map<size_t, size_t> by_all_traits_;
};

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_MERGE_LIKENESS_H_
