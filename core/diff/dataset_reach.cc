#include "core/diff/dataset_reach.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/base/work.h"

namespace apimeta::diff {

DatasetReach::DatasetReach(std::span<const Node> nodes, std::span<const size_t> wanted)
    : states_(nodes.size()) {
  AddWaysTo(nodes, wanted);
  FindNearest();
  if (std::ranges::any_of(wanted,
                          [&](size_t node) { return states_[node].nearest.size() == kMostListed; }))
    CountAll();
}

std::vector<std::string_view> DatasetReach::Nearest(size_t node) const {
  std::vector<std::string_view> names;
  names.reserve(states_[node].nearest.size());
  for (const Index dataset : states_[node].nearest) names.push_back(datasets_[dataset].name);
  return names;
}

size_t DatasetReach::Count(size_t node) const {
  return std::max(states_[node].count, states_[node].nearest.size());
}

void DatasetReach::AddWaysTo(std::span<const Node> nodes, std::span<const size_t> wanted) {
  absl::flat_hash_map<std::string_view, Index> by_name;
  std::vector<bool> is_added(nodes.size());
  for (std::vector<size_t> pending(wanted.begin(), wanted.end()); !pending.empty();) {
    const Index inner = pending.back();
    pending.pop_back();
    if (is_added[inner]) continue;
    is_added[inner] = true;
    if (nodes[inner].outer.empty()) {
      const auto [dataset, is_new] = by_name.try_emplace(nodes[inner].dataset, datasets_.size());
      if (is_new) datasets_.push_back({nodes[inner].dataset});
      datasets_[dataset->second].roots.push_back(inner);
      states_[inner].nearest = {dataset->second};
    }
    for (const size_t outer : nodes[inner].outer) {
      List<Index>& edges = states_[outer].edges_out;
      if (!edges.empty() && edges_[edges.back()].inner == inner) continue;
      edges.push_back(edges_.size());
      edges_.push_back({static_cast<Index>(outer), inner});
      pending.push_back(outer);
    }
  }
}

// A round passes on, by one edge, the datasets that came in the round before. A node takes at most
// kMostListed, so it is in at most that many rounds.
void DatasetReach::FindNearest() {
  // By node: the part of `nearest` that this round passes on.
  std::vector<std::pair<size_t, size_t>> fresh(states_.size());
  absl::flat_hash_set<std::pair<Index, Index>> listed;
  std::vector<Index> grown, active;
  for (const Reached& dataset : datasets_)
    grown.insert(grown.end(), dataset.roots.begin(), dataset.roots.end());
  while (!grown.empty()) {
    active.clear();
    for (const Index node : std::exchange(grown, {})) {
      const State& state = states_[node];
      fresh[node] = {fresh[node].second, state.nearest.size()};
      active.insert(active.end(), state.edges_out.begin(), state.edges_out.end());
    }
    std::ranges::sort(active);
    for (const Index edge : active) {
      const auto [outer, inner] = edges_[edge];
      std::vector<Index>& nearest = states_[inner].nearest;
      for (size_t i = fresh[outer].first; i < fresh[outer].second && nearest.size() < kMostListed;
           ++i) {
        CountSteps();
        const Index dataset = states_[outer].nearest[i];
        if (!listed.emplace(inner, dataset).second) continue;
        if (nearest.size() == fresh[inner].second) grown.push_back(inner);
        nearest.push_back(dataset);
      }
    }
  }
}

// 64 datasets at a time, as the bits of a word.
void DatasetReach::CountAll() {
  constexpr size_t kBits = 64;
  std::vector<uint64_t> reached(states_.size());
  std::vector<bool> is_queued(states_.size());
  std::vector<Index> queue;
  const auto reach = [&](Index node, uint64_t datasets) {
    if ((datasets & ~reached[node]) == 0) return;
    reached[node] |= datasets;
    if (!is_queued[node]) queue.push_back(node);
    is_queued[node] = true;
  };
  for (size_t first = 0; first < datasets_.size(); first += kBits) {
    queue.clear();
    for (size_t i = first; i < std::min(first + kBits, datasets_.size()); ++i) {
      for (const Index root : datasets_[i].roots) reach(root, uint64_t{1} << (i - first));
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the loop appends.
    for (size_t i = 0; i < queue.size(); ++i) {
      const Index node = queue[i];
      is_queued[node] = false;
      for (const Index edge : states_[node].edges_out) reach(edges_[edge].inner, reached[node]);
    }
    for (const Index node : queue)
      states_[node].count += std::popcount(std::exchange(reached[node], 0));
  }
}

}  // namespace apimeta::diff
