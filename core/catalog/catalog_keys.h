#ifndef APIMETA_CORE_CATALOG_CATALOG_KEYS_H_
#define APIMETA_CORE_CATALOG_CATALOG_KEYS_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "apimeta/v1/catalog.pb.h"
#include "core/catalog/catalog_writer.h"
#include "core/catalog/dataset_plan.h"
#include "core/discovery/keys.h"

namespace apimeta {

// The primary keys of a catalog's datasets, and the references among those that are written.
class CatalogKeys {
 public:
  // Guesses the keys and references. `plan` must outlive this object.
  void Find(const CatalogPlan& plan, const v1::DiscoveryOptions& options, Diagnostics& diagnostics);

  // Null if Find() has not been called.
  const Entity* EntityOf(const Dataset& dataset) const;
  // Their `from` and `to` index the plan's datasets, numbered in order across all its schemas.
  const std::vector<discovery::Reference>& references() const { return references_; }
  void NoteWritten(const Entity& entity, std::string_view id);

  bool has_references() const { return next_ < references_.size(); }
  void WriteNextReference(CatalogWriter& writer);

 private:
  std::vector<Entity> entities_;
  absl::flat_hash_map<const Dataset*, size_t> indexes_;
  // The node id of each entity's dataset. Empty if that dataset has not been written.
  std::vector<std::string> ids_;
  std::vector<discovery::Reference> references_;
  size_t next_ = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_CATALOG_CATALOG_KEYS_H_
