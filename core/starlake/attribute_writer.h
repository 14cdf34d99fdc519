#ifndef APIMETA_CORE_STARLAKE_ATTRIBUTE_WRITER_H_
#define APIMETA_CORE_STARLAKE_ATTRIBUTE_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/starlake.pb.h"
#include "core/base/budget.h"
#include "core/model/diagnostics.h"
#include "core/output/unfolding.h"
#include "core/starlake/candidates.h"
#include "core/starlake/common/attributes.h"

namespace apimeta::starlake {

// Turns records into Starlake attributes. The constructor's arguments must outlive it.
class AttributeWriter {
 public:
  AttributeWriter(const v1::StarlakeConfig& config, const v1::StarlakeOptions& options,
                  Renaming renaming, Diagnostics& diagnostics, Budget& budget)
      : config_(config),
        options_(options),
        renaming_(renaming),
        diagnostics_(diagnostics),
        budget_(budget) {}

  Renaming renaming() const { return renaming_; }

  absl::StatusOr<Unfolding> Unfold(const Candidate& candidate);

  // A hash that is equal for trees whose fields have the same names and types, in any order.
  size_t HashOf(const Unfolding& tree) { return HashOf(tree, tree.top()); }

  // Appends the attributes to `out`, and returns their number at all levels. `required` is set from
  // `nullable` alone, so call KeepRequiredIfSure() afterwards.
  int64_t Write(const Unfolding& tree, Attributes& out) { return Write(tree, tree.top(), out); }

  // Appends to `out` the attributes of `more` that it lacks.
  void AddMissing(Attributes more, Attributes& out) const;

  // Adds an attribute for a path parameter. Extracted rows have the parameter's value under `key`.
  void AddPathKey(std::string_view key, std::string_view parameter, Attributes& out);

  // The first property that has been written under a name that the API does not send, or null.
  const Field* first_renamed() const { return first_renamed_; }

 private:
  using Nodes = std::span<const Unfolding::Node>;

  // What all attributes of one type have in common.
  struct TypeFacts {
    // The Starlake type to use if the attribute is not expanded as a struct.
    std::string_view type;
    const Object* record = nullptr;
    // The comment is made of these two. Any number of types may share each of these texts.
    std::string_view description;
    std::string_view values;
    std::optional<std::string_view> sample;
  };

  const TypeFacts& FactsOf(const Type& type);
  std::string_view ValuesOf(const Type& type);
  const std::vector<std::string>& CleanNames(Nodes siblings);
  void SetName(std::string_view source, std::string_view column, v1::StarlakeAttribute& out) const;
  std::string CommentOf(const Type& type);
  size_t HashOf(const Unfolding& tree, Nodes siblings);
  int64_t Write(const Unfolding& tree, Nodes siblings, Attributes& out);

  const v1::StarlakeConfig& config_;
  const v1::StarlakeOptions& options_;
  Renaming renaming_;
  Diagnostics& diagnostics_;
  Budget& budget_;
  std::deque<TypeFacts> facts_;
  // By Type::index. Null until they are needed.
  std::vector<const TypeFacts*> facts_by_type_;
  // Caches of text, keyed by the address of an enum's first value and of an example.
  absl::node_hash_map<const std::string_view*, std::string> values_;
  absl::node_hash_map<const void*, std::string> samples_;
  // The clean names of sibling fields, keyed by the list of fields that a route has not excluded.
  absl::node_hash_map<std::vector<const Field*>, std::vector<std::string>> names_;
  std::vector<const Field*> names_key_;
  const Field* first_renamed_ = nullptr;
};

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_ATTRIBUTE_WRITER_H_
