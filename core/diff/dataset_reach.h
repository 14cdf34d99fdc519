#ifndef APIMETA_CORE_DIFF_DATASET_REACH_H_
#define APIMETA_CORE_DIFF_DATASET_REACH_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/list.h"

namespace apimeta::diff {

// Which datasets lead to the nodes of a graph of records. It works that out for all nodes at once,
// since a search from each would be quadratic in a long chain.
class DatasetReach {
 public:
  static constexpr size_t kMostListed = 200;

  struct Node {
    // Set only for a root, which is a node that no other node contains.
    std::string_view dataset;
    // The indexes of the nodes that contain this one.
    Span<size_t> outer;
  };

  // Only `wanted` nodes may be asked about.
  DatasetReach(std::span<const Node> nodes, std::span<const size_t> wanted);

  // Up to kMostListed datasets that lead to `node`, the nearest first. A tie goes to the dataset
  // that is reached through the earlier entry of `outer`.
  std::vector<std::string_view> Nearest(size_t node) const;
  size_t Count(size_t node) const;

 private:
  using Index = uint32_t;

  struct Edge {
    Index outer;
    Index inner;
  };

  struct State {
    // Indexes of `edges_` and of `datasets_`.
    List<Index> edges_out;
    std::vector<Index> nearest;
    // Set if `nearest` is full.
    size_t count = 0;
  };

  struct Reached {
    std::string_view name;
    List<Index> roots;
  };

  void AddWaysTo(std::span<const Node> nodes, std::span<const size_t> wanted);
  void FindNearest();
  void CountAll();

  std::vector<State> states_;
  // The edges into one node are in the order of its `outer`.
  std::vector<Edge> edges_;
  std::vector<Reached> datasets_;
};

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_DATASET_REACH_H_
