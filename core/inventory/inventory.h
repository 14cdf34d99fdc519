#ifndef APIMETA_CORE_INVENTORY_INVENTORY_H_
#define APIMETA_CORE_INVENTORY_INVENTORY_H_

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/any_invocable.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/inventory.pb.h"
#include "core/inventory/cross_references.h"
#include "core/inventory/register.h"
#include "core/inventory/shared_entities.h"
#include "core/inventory/survey.h"
#include "core/inventory/writer.h"
#include "core/output/output.h"
#include "core/output/unique_names.h"

namespace apimeta::inventory {

// Makes an inventory from one API after another. It keeps only a small record of each dataset.
//
//   for each source: Add() or AddFailure(), and then WriteBatch() until that gives true;
//   End(), and then WriteBatch() until that gives true.
class Inventory {
 public:
  using WriterMaker = absl::FunctionRef<absl::StatusOr<std::unique_ptr<Writer>>(Batches&)>;
  static absl::StatusOr<std::unique_ptr<Inventory>> Create(const v1::InventoryOptions& options,
                                                           WriterMaker make_writer);
  static ReadOptions read_options();

  // `api` and `budget` must live until its last batch is written.
  void Add(int index, const v1::InventorySource& source, Api& api, Budget& budget);
  // Records a source that could not be read. `document` is the user's name for it.
  void AddFailure(int index, const v1::InventorySource& source, std::string_view document,
                  const absl::Status& why);
  void End();

  // Sets `bytes` to a serialised v1::JobBatch. Returns true if it is the last batch for now.
  absl::StatusOr<bool> WriteBatch(std::string& bytes);

 private:
  // Each call does a part of the work, and returns whether there is more.
  using Task = absl::AnyInvocable<absl::StatusOr<bool>()>;

  explicit Inventory(v1::InventoryOptions options) : options_(std::move(options)) {}

  void BeginEntry(int index, const v1::InventorySource& source, std::string_view title,
                  std::string_view version);
  absl::StatusOr<bool> BeginApi(bool has_named_system);
  absl::StatusOr<bool> WriteRoute(size_t index);
  absl::StatusOr<bool> WriteCatalogBatch();
  void EndApi(const absl::Status& outcome);
  bool Step();

  // Takes some of `diagnostics` and sends the warnings among them. Returns whether any are left.
  bool PassWarnings(Diagnostics& diagnostics);
  void Send(v1::Diagnostic warning);

  const v1::InventoryOptions options_;
  Batches batches_;
  std::unique_ptr<Writer> writer_;
  std::deque<Task> tasks_;

  // The state of the current API.
  v1::InventoryApi entry_;
  std::optional<Survey> survey_;
  std::optional<Register> register_;
  std::unique_ptr<Output> catalog_;

  UniqueNames names_;
  SharedEntities entities_;
  CrossReferences references_;
  // For each warning that a rule matches nothing: how many APIs gave it. It is sent only if all
  // did.
  std::map<std::string, int> unused_rules_;
  Diagnostics closing_warnings_;
  v1::InventorySummary summary_;
  bool has_ended_ = false;
};

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_INVENTORY_H_
