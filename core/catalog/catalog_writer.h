#ifndef APIMETA_CORE_CATALOG_CATALOG_WRITER_H_
#define APIMETA_CORE_CATALOG_CATALOG_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "apimeta/v1/catalog.pb.h"
#include "core/catalog/class_registry.h"
#include "core/catalog/dataset_plan.h"
#include "core/model/api.h"
#include "core/model/field_shape.h"
#include "core/model/locator.h"

namespace apimeta {

// Writes nodes, each with the relation from its parent, into the current batch, and counts them.
// What it returns stays valid until the next StartBatch().
class CatalogWriter {
 public:
  explicit CatalogWriter(Api& api);

  void StartBatch(v1::ExtractCatalogResponse& batch);
  // An estimate of the batch's size.
  size_t batch_bytes() const { return batch_bytes_; }
  // Of all that has been written.
  v1::CatalogSummary Counts() const;

  const v1::Node& AddPlatform(std::string_view name);
  const v1::Node& AddSchema(std::string_view platform_id, std::string_view name,
                            const Dataset& first);
  v1::Node& AddDataset(std::string_view schema_id, const Dataset& dataset);
  void AddClass(std::string_view parent_id, const CatalogClass& added);
  // `position` is in the owner's fields, from 0. `target` is the class of the shape's object.
  v1::Node& AddField(const CatalogClass& owner, size_t position, const FieldShape& shape,
                     const CatalogClass* target);
  v1::Relation& AddRelation(v1::RelationType type, std::string_view from_id,
                            std::string_view to_id);

  // Each counts what discovery has added to a record since it was written.
  void CountDataset(const v1::Node& node);
  void CountClassified(const v1::Node& node);
  void CountReference(const v1::Relation& relation);

 private:
  v1::Node& StartNode(v1::NodeType type, std::string_view name, std::string_view description,
                      Place place);
  void FinishNode(std::string_view parent_id, const v1::Node& node);

  Api& api_;
  absl::flat_hash_map<std::string_view, const Tag*> tags_;
  Locator locator_;
  v1::ExtractCatalogResponse* batch_ = nullptr;
  size_t batch_bytes_ = 0;
  v1::CatalogSummary counts_;
  int described_ = 0;
  int typed_ = 0;
  int pii_ = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_CATALOG_CATALOG_WRITER_H_
