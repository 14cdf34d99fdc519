#include "core/catalog/catalog_output.h"

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/catalog/catalog_writer.h"
#include "core/catalog/class_registry.h"
#include "core/catalog/dataset_plan.h"
#include "core/catalog/field_shape.h"

namespace apimeta {
namespace {

static_assert((v1::ACCESS_READ | v1::ACCESS_WRITE) == v1::ACCESS_READ_WRITE);

// A readOnly field is only ever read, even if it stands in a request body's schema.
int AccessOf(const Field& field, const DatasetRecord& record) {
  const Type& type = *field.type;
  const bool is_read = type.read_only == type.write_only
                           ? record.role != DatasetRecord::Role::kRequest
                           : type.read_only;
  return is_read ? v1::ACCESS_READ : v1::ACCESS_WRITE;
}

// How a dataset's operations use one of its fields.
struct FieldUse {
  int access = 0;
  // That of the first record that has the field, and how many records of that role require it.
  DatasetRecord::Role role = {};
  int required_by = 0;
};

// Each step writes one node or a few, so a batch can end anywhere.
class CatalogOutput final : public Output {
 public:
  CatalogOutput(v1::CatalogOptions options, Budget& budget)
      : options_(std::move(options)), budget_(budget) {}

  ReadOptions read_options() override {
    return {.request_bodies = !options_.skip_request_bodies()};
  }

  absl::Status Start(std::span<Api* const> apis) override {
    api_ = apis.front();
    writer_.emplace(*api_);
    APIMETA_ASSIGN_OR_RETURN(schemas_, PlanDatasets(*api_, options_));
    return absl::OkStatus();
  }

  absl::StatusOr<bool> FillBatch(v1::JobBatch& job_batch) override {
    v1::ExtractCatalogResponse& batch = *job_batch.mutable_catalog();
    batch.Clear();
    writer_->StartBatch(batch);
    while (!is_written() && writer_->batch_bytes() < kBatchBytes) APIMETA_RETURN_IF_ERROR(Step());
    APIMETA_RETURN_IF_ERROR(budget_.CountRecords(batch.nodes_size() + batch.relations_size()));
    if (!is_written() || writer_->batch_bytes() >= kBatchBytes) return false;

    api_->diagnostics.Drain(kBatchBytes - writer_->batch_bytes(), *batch.mutable_diagnostics());
    if (!api_->diagnostics.drained()) return false;
    SetCommonCounts(*api_, *batch.mutable_summary() = writer_->counts());
    return true;
  }

 private:
  bool is_written() const {
    return !platform_id_.empty() && unwritten_.empty() && next_schema_ == schemas_.size();
  }

  absl::Status Step() {
    if (!unwritten_.empty()) return WriteNextField();
    if (platform_id_.empty()) {
      const std::string_view name = options_.platform().empty() ? api_->title : options_.platform();
      platform_id_ = writer_->AddPlatform(name.empty() ? "API" : name).id();
      return absl::OkStatus();
    }
    const CatalogSchema& schema = schemas_[next_schema_];
    if (next_dataset_ == 0) StartSchema(schema);
    WriteDataset(schema.datasets[next_dataset_]);
    if (++next_dataset_ == schema.datasets.size()) {
      ++next_schema_;
      next_dataset_ = 0;
    }
    return absl::OkStatus();
  }

  void StartSchema(const CatalogSchema& schema) {
    schema_id_ = writer_->AddSchema(platform_id_, schema.name, schema.datasets.front()).id();
    if (!options_.share_classes()) {
      classes_.emplace(api_->naming, schema_id_);
    } else if (!classes_) {
      classes_.emplace(api_->naming, platform_id_);
    }
  }

  void WriteDataset(const Dataset& dataset) {
    dataset_ = &dataset;
    const std::string& id = writer_->AddDataset(schema_id_, dataset).id();
    if (dataset.has_own_class) {
      own_class_ = {absl::StrCat(id, "/class"), dataset.name, dataset.merged};
      writer_->AddClass(id, own_class_);
      unwritten_.push_back(&own_class_);
      NoteUses(dataset);
    }
    for (const Object* component : dataset.components) {
      writer_->AddRelation(v1::RELATION_TYPE_DEFINED_BY, id, Reach(*component, "")->id);
    }
  }

  void NoteUses(const Dataset& dataset) {
    uses_.clear();
    records_of_role_ = {};
    for (const DatasetRecord& record : dataset.records) {
      ++records_of_role_[static_cast<int>(record.role)];
      for (const Field& field : record.object->fields) {
        FieldUse& use = uses_.try_emplace(field.name, FieldUse{.role = record.role}).first->second;
        use.access |= AccessOf(field, record);
        use.required_by += field.required && use.role == record.role;
      }
    }
  }

  // The class of `object`. A new one is written at once, and its fields later.
  const CatalogClass* Reach(const Object& object, std::string_view field_name) {
    const auto [reached, is_new] = classes_->ClassOf(object, field_name);
    if (is_new) {
      writer_->AddClass(schema_id_, *reached);
      unwritten_.push_back(reached);
    }
    return reached;
  }

  absl::Status WriteNextField() {
    const CatalogClass& owner = *unwritten_.front();
    const Field& field = owner.object->fields[next_field_];
    APIMETA_ASSIGN_OR_RETURN(const FieldShape shape, ShapeOf(*field.type, api_->types));
    const CatalogClass* target =
        shape.object == nullptr ? nullptr : Reach(*shape.object, field.name);
    v1::Node& node = writer_->AddField(owner, next_field_, shape, target);
    if (&owner == &own_class_) {
      const FieldUse& use = uses_[field.name];
      node.set_access(static_cast<v1::Access>(use.access));
      node.set_required(use.required_by == records_of_role_[static_cast<int>(use.role)]);
      if (!dataset_->version.empty()) node.set_version(dataset_->version);
    }
    if (++next_field_ == owner.object->fields.size()) {
      unwritten_.pop_front();
      next_field_ = 0;
    }
    return budget_.Step();
  }

  const v1::CatalogOptions options_;
  Budget& budget_;
  Api* api_ = nullptr;
  std::vector<CatalogSchema> schemas_;
  std::optional<CatalogWriter> writer_;
  std::optional<ClassRegistry> classes_;

  size_t next_schema_ = 0;
  size_t next_dataset_ = 0;
  // Classes whose fields are still to come; `next_field_` is in the first of them.
  std::deque<const CatalogClass*> unwritten_;
  size_t next_field_ = 0;

  std::string platform_id_;
  std::string schema_id_;
  const Dataset* dataset_ = nullptr;
  CatalogClass own_class_;
  absl::flat_hash_map<std::string_view, FieldUse> uses_;
  std::array<int, 3> records_of_role_ = {};
};

}  // namespace

absl::StatusOr<std::unique_ptr<Output>> NewCatalogOutput(v1::CatalogOptions options,
                                                         Budget& budget) {
  if (options.platform().size() > kMaxNameBytes || options.schema().size() > kMaxNameBytes) {
    return Error(v1::ERROR_REASON_INVALID_REQUEST,
                 absl::StrCat("options.platform and options.schema are names of at most ",
                              kMaxNameBytes, " bytes. Give shorter ones."));
  }
  return std::make_unique<CatalogOutput>(std::move(options), budget);
}

}  // namespace apimeta
