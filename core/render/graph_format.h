#ifndef APIMETA_CORE_RENDER_GRAPH_FORMAT_H_
#define APIMETA_CORE_RENDER_GRAPH_FORMAT_H_

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "core/base/error.h"
#include "core/base/list.h"
#include "core/render/catalog_element.h"
#include "core/render/catalog_field.h"
#include "core/render/format.h"
#include "core/render/spool.h"

namespace apimeta::render {

// The base of the catalog formats that need to follow relations. It buffers each schema until that
// is complete, has the subclass write it, and frees it. Datasets and classes are held in memory,
// and fields in a spool.
//
// It takes catalogs one after another. Each starts with its platform and ends with its summary; one
// that failed just stops. A class's fields must follow one another, each in the same batch as its
// relations.
class GraphFormat : public Format {
 protected:
  // What is kept of a dataset after its schema is freed, for the references that come at the end.
  struct DatasetLabel {
    int64_t serial = 0;
    std::string name;
  };

  // With `share_classes` a schema may use the classes of any before it, so all are held to the end.
  GraphFormat(bool share_classes, SpoolDisk* disk) : share_classes_(share_classes), spool_(disk) {}

  // Called for each node. The result is kept as its `details`.
  virtual std::string Describe(const v1::Node& node) = 0;
  // Starts a catalog.
  virtual void WritePlatform(const CatalogElement& platform) = 0;
  // Queues the text of `schemas`, whose relations all stay within them. `last` says that they end
  // the catalog.
  virtual absl::Status PlanSchemas(const CatalogElements& schemas, bool last) = 0;
  // References follow the last schemas.
  virtual void WriteReference(const DatasetLabel& /*from*/, const DatasetLabel& /*to*/,
                              const v1::Relation& /*relation*/) {}
  // Ends a catalog. It is not called for one that failed.
  virtual void WriteEnd() {}

  // Queues `write(field, last)` for each field of the class `owner`.
  template <typename Write>
  void ThenForEachField(const CatalogElement& owner, Write write) {
    ThenRepeat(owner.field_count,
               [this, at = owner.first_field,
                write = std::move(write)](bool last) mutable -> absl::Status {
                 APIMETA_ASSIGN_OR_RETURN(const CatalogField field, ReadField(spool_, at));
                 write(field, last);
                 return absl::OkStatus();
               });
  }

  Spool& spool() { return spool_; }

 private:
  // A field of the present batch.
  struct NewField {
    const v1::Node* node = nullptr;
    int64_t serial = 0;
    CatalogElement* owner = nullptr;
    CatalogElement* target = nullptr;
  };

  absl::Status Plan(const v1::JobBatch& job_batch) final;
  absl::Status AddToGraph(const v1::ExtractCatalogResponse& batch);
  void AddElement(const v1::Node& node);
  absl::Status AddRelation(const v1::Relation& relation);
  absl::Status SpoolField(const NewField& field);
  absl::Status PlanCompleteSchemas(bool last);
  // Frees the elements before `open_schema`, or all elements if that is null.
  void Release(const CatalogElement* open_schema);

  const bool share_classes_;
  int64_t serial_ = 0;
  CatalogElement platform_;
  // In the order of the stream, so each schema is followed by all that it contains.
  CountingContainer<std::deque<CatalogElement>> elements_;
  CatalogElements unwritten_schemas_;
  absl::flat_hash_map<std::string_view, CatalogElement*> by_id_;
  absl::flat_hash_map<std::string, DatasetLabel> datasets_;

  List<NewField> new_fields_;
  absl::flat_hash_map<std::string_view, size_t> new_field_by_id_;
  Spool spool_;
  // The serial of the class whose field was spooled last.
  int64_t spooled_class_ = -1;
};

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_GRAPH_FORMAT_H_
