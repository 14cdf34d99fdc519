#ifndef APIMETA_CORE_INVENTORY_WRITER_H_
#define APIMETA_CORE_INVENTORY_WRITER_H_

#include <span>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "apimeta/v1/inventory.pb.h"
#include "core/inventory/cross_references.h"
#include "core/inventory/register.h"
#include "core/inventory/survey.h"
#include "core/output/batch_queue.h"

namespace apimeta::inventory {

using Batches = BatchQueue<v1::BuildInventoryResponse>;

// One format of an inventory. Its methods are called in this order. An API may fail after any of
// them, so each must leave the output at the end of a record. The inventory itself sends warnings,
// entries and the summary.
class Writer {
 public:
  virtual ~Writer() = default;

  // What it needs beyond the survey.
  virtual bool needs_catalog() const { return false; }
  virtual bool needs_places() const { return false; }

  // For each API that can be read. `open` are the datasets that may refer to other APIs.
  virtual void BeginApi(Survey& /*survey*/,
                        const absl::flat_hash_set<const SurveyedDataset*>& /*open*/) {}
  virtual absl::Status AddRoute(Survey& survey, const Route& route,
                                std::span<const Flow> flows) = 0;
  virtual void EndRoutes(Survey& /*survey*/) {}
  virtual void AddCatalog(v1::ExtractCatalogResponse& /*batch*/) {}
  virtual void AddWarning(const v1::Diagnostic& /*warning*/) {}
  // For every API.
  virtual void EndApi(const v1::InventoryApi& /*entry*/) {}

  virtual void AddEntity(const v1::SharedEntity& /*entity*/) {}
  virtual void AddReference(const CrossReference& /*reference*/) {}
  // Writes a part of what had to wait for the references, and returns whether there is more.
  virtual bool WriteDeferred(Diagnostics& /*diagnostics*/) { return false; }
  virtual void Close(const v1::InventorySummary& /*summary*/) {}

  // Moves all that it has buffered to the batches.
  virtual void Flush() {}
};

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_WRITER_H_
