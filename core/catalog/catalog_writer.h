#ifndef APIMETA_CORE_CATALOG_CATALOG_WRITER_H_
#define APIMETA_CORE_CATALOG_CATALOG_WRITER_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "apimeta/v1/catalog.pb.h"
#include "core/base/wire_writer.h"
#include "core/catalog/class_registry.h"
#include "core/catalog/dataset_plan.h"
#include "core/discovery/classifier.h"
#include "core/discovery/reference.h"
#include "core/model/api.h"
#include "core/model/field_shape.h"
#include "core/model/locator.h"
#include "core/resource/entity.h"

namespace apimeta {

// The properties of a field's node that depend on the class that has the field.
struct FieldRole {
  // In the class's fields, from 0.
  size_t position = 0;
  bool required = false;
  v1::Access access = v1::ACCESS_UNSPECIFIED;
  std::string_view version;
  // Null if it is unclassified.
  const discovery::Verdict* verdict = nullptr;
  // The class of the record that it holds.
  const CatalogClass* target = nullptr;
};

// Serialises nodes, each with the relation from its parent, into a batch, and counts them.
class CatalogWriter {
 public:
  explicit CatalogWriter(Api& api);

  size_t batch_bytes() const { return nodes_.bytes().size() + relations_.bytes().size(); }
  int batch_records() const { return batch_records_; }
  // Replaces `bytes` by a serialised v1::JobBatch with the added nodes and relations plus `rest`,
  // and starts a new batch.
  void TakeBatch(const v1::ExtractCatalogResponse& rest, std::string& bytes);
  // The totals over all batches so far.
  v1::CatalogSummary Counts() const;

  // These three return the node's id.
  std::string AddPlatform(std::string_view name);
  std::string AddSchema(std::string_view platform_id, std::string_view name, const Dataset& first);
  // `keys` may be null.
  std::string AddDataset(std::string_view schema_id, const Dataset& dataset,
                         std::span<const std::string_view> exposed_pii,
                         std::span<const std::string_view> expandable_pii, const Entity* keys);
  void AddClass(std::string_view parent_id, const CatalogClass& added);
  void AddField(const CatalogClass& owner, const FieldShape& shape, const FieldRole& role);

  void AddRelation(v1::RelationType type, std::string_view from_id, std::string_view to_id) {
    relations_.Close(OpenRelation(type, from_id, to_id));
  }
  void AddReference(std::string_view from_id, std::string_view to_id,
                    const discovery::Reference& reference);

 private:
  // Each writes the fields common to all nodes or all relations, and returns the argument for
  // WireWriter::Close().
  size_t OpenNode(v1::NodeType type, std::string_view parent_id, std::string_view id,
                  std::string_view name, std::string_view description, Place place);
  size_t OpenRelation(v1::RelationType type, std::string_view from_id, std::string_view to_id);
  // The results of these two last until the next call.
  std::string_view InCollections(std::string_view element, int collections);
  const v1::Guess& GuessOf(double score, std::string_view evidence);

  Api& api_;
  absl::flat_hash_map<std::string_view, const Tag*> tags_;
  Locator locator_;
  WireWriter nodes_;
  WireWriter relations_;
  int batch_records_ = 0;
  v1::CatalogSummary counts_;
  int described_ = 0;
  int typed_ = 0;
  int pii_ = 0;
  // Scratch space, reused to avoid allocations.
  std::string field_id_;
  std::string collection_;
  v1::Guess guess_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_CATALOG_CATALOG_WRITER_H_
