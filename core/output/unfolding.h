#ifndef APIMETA_CORE_OUTPUT_UNFOLDING_H_
#define APIMETA_CORE_OUTPUT_UNFOLDING_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/unfold.pb.h"
#include "core/base/budget.h"
#include "core/model/diagnostics.h"
#include "core/model/type.h"

namespace apimeta {

// How one kind of table expands nested records.
struct UnfoldRules {
  v1::UnfoldOptions options;
  // The record whose fields are nested under a field of this type, or null.
  std::function<const Object*(const Type&)> record_in;
  // Whether a field is in the table. `path` is the names from the top, joined by '_'. Optional.
  std::function<bool(const Field&, std::string_view path)> keeps;
  // The bytes that a field adds to a response besides its name. Optional.
  std::function<size_t(const Field&)> text_bytes;
};

absl::Status CheckUnfoldOptions(const v1::UnfoldOptions& options);

// A record expanded into a tree of fields, which is finite even if the types are recursive.
class Unfolding {
 public:
  struct Node {
    const Field* field = nullptr;
    // The record whose fields are this node's children. Null if the field holds no record, holds
    // one of its own ancestors, or is `cut`.
    const Object* record = nullptr;
    // The top-level record that this node descends from.
    const Object* root = nullptr;
    int32_t parent = -1;
    // The field holds a record, but the limit on levels, fields or size kept it from being
    // expanded.
    bool cut = false;
    uint32_t first_child = 0;
    uint32_t child_count = 0;
  };

  // Expands as many whole levels of `record` as the limits allow. The first level is always there.
  static absl::StatusOr<Unfolding> Of(const Object& record, const UnfoldRules& rules,
                                      Budget& budget) {
    const Object* const only = &record;
    return Of({&only, 1}, rules, budget);
  }
  // The same for several records, whose fields together make the first level.
  static absl::StatusOr<Unfolding> Of(std::span<const Object* const> records,
                                      const UnfoldRules& rules, Budget& budget);

  // The levels that the budget allowed.
  int levels() const { return levels_; }

  // All nodes, breadth first.
  std::span<const Node> nodes() const { return nodes_; }
  std::span<const Node> top() const { return nodes().first(top_count_); }
  std::span<const Node> children(const Node& node) const {
    return nodes().subspan(node.first_child, node.child_count);
  }
  // The names from the top, joined by '_'.
  std::string PathOf(const Node& node) const;

  // Warns if any node is `cut`. `subject` starts the message, and `outcome` says what became of
  // those fields, such as "variant".
  void ReportCut(std::string_view subject, std::string_view outcome, Place place,
                 std::string_view path, Diagnostics& diagnostics) const;

 private:
  bool IsInside(int32_t index, const Object* record) const;
  // Returns the bytes of text that the new nodes take.
  size_t AppendFields(int32_t parent, const Object& record, const UnfoldRules& rules);

  std::vector<Node> nodes_;
  size_t top_count_ = 0;
  int levels_ = 1;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OUTPUT_UNFOLDING_H_
