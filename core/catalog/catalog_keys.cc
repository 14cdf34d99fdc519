#include "core/catalog/catalog_keys.h"

#include <utility>

#include "core/base/error.h"

namespace apimeta {

absl::Status CatalogKeys::Find(const CatalogPlan& plan, const v1::DiscoveryOptions& options,
                               Diagnostics& diagnostics, Budget& budget) {
  for (const CatalogSchema& schema : plan.schemas) {
    for (const Dataset& dataset : schema.datasets) {
      const DatasetRecord& first = dataset.records.front();
      indexes_[&dataset] = entities_.size();
      entities_.push_back({.name = dataset.name,
                           .paths = dataset.paths,
                           .record = first.object,
                           .is_read = first.role == DatasetRecord::Role::kGetResponse,
                           .is_list = first.is_element});
      discovery::SeeThroughEnvelope(entities_.back());
    }
  }
  ids_.resize(entities_.size());
  APIMETA_ASSIGN_OR_RETURN(references_,
                           discovery::FindKeys(entities_, options, diagnostics, budget));
  return absl::OkStatus();
}

void CatalogKeys::Describe(const Dataset& dataset, v1::Node& node) {
  const auto index = indexes_.find(&dataset);
  if (index == indexes_.end()) return;
  ids_[index->second] = node.id();
  discovery::Entity& entity = entities_[index->second];
  if (entity.primary_key.empty()) return;
  node.mutable_primary_key()->Add(entity.primary_key.begin(), entity.primary_key.end());
  *node.mutable_key_guess() = std::move(entity.key_guess);
}

void CatalogKeys::WriteNextReference(CatalogWriter& writer) {
  discovery::Reference& reference = references_[next_++];
  if (ids_[reference.from].empty() || ids_[reference.to].empty()) return;
  v1::Relation& relation =
      writer.AddRelation(v1::RELATION_TYPE_REFERS_TO, ids_[reference.from], ids_[reference.to]);
  relation.mutable_from_fields()->Add(reference.from_fields.begin(), reference.from_fields.end());
  relation.mutable_to_fields()->Add(reference.to_fields.begin(), reference.to_fields.end());
  *relation.mutable_guess() = std::move(reference.guess);
  writer.CountReference(relation);
}

}  // namespace apimeta
