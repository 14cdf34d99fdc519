#include "core/inventory/served_records.h"

#include <algorithm>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "core/discovery/collections.h"

namespace apimeta::inventory {

std::vector<ServedRecords> ServedRecordsOf(const Survey& survey) {
  const auto rank = [](const Entity& entity) {
    return std::tuple(entity.path.ancestors.size(),
                      std::ranges::count(entity.path.collection(), '/'), !entity.is_list);
  };
  std::vector<ServedRecords> served;
  absl::flat_hash_map<std::string, size_t> by_noun;
  absl::flat_hash_map<std::string_view, std::vector<const Object*>> by_collection;
  for (const SurveyedDataset& dataset : survey.datasets()) {
    const std::string noun = dataset.entity ? discovery::NounOfCollection(*dataset.entity) : "";
    if (noun.empty()) continue;
    by_collection[dataset.entity->path.collection()].push_back(dataset.entity->record);
    const auto [known, is_new] = by_noun.try_emplace(noun, served.size());
    if (is_new) served.push_back({noun, &dataset});
    const SurveyedDataset*& best = served[known->second].dataset;
    if (rank(*dataset.entity) < rank(*best->entity)) best = &dataset;
  }
  for (ServedRecords& one : served)
    one.records = by_collection[one.dataset->entity->path.collection()];
  return served;
}

}  // namespace apimeta::inventory
