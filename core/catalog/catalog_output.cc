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
#include "core/base/list.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/catalog/catalog_keys.h"
#include "core/catalog/catalog_writer.h"
#include "core/catalog/class_registry.h"
#include "core/catalog/dataset_plan.h"
#include "core/catalog/selection.h"
#include "core/discovery/classifier.h"
#include "core/discovery/exposure.h"
#include "core/model/field_shape.h"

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

// Whether a field is required is judged among the records of one group.
int GroupOf(const DatasetRecord& record) {
  return 2 * static_cast<int>(record.role) + (record.only_adds ? 1 : 0);
}

// How a dataset's operations use one of its fields.
struct FieldUse {
  int access = 0;
  // The group of the first record that has the field, and how many of that group require it.
  int group = 0;
  int required_by = 0;
};

// Each step writes one node or a few, so a batch can end anywhere.
class CatalogOutput final : public Output {
 public:
  CatalogOutput(v1::CatalogOptions options, Budget& budget)
      : options_(std::move(options)), budget_(budget) {}

  absl::Status Open() {
    APIMETA_ASSIGN_OR_RETURN(classifier_, discovery::Classifier::Create(options_.discovery()));
    return absl::OkStatus();
  }

  ReadOptions read_options() override {
    return {.request_bodies = !options_.skip_request_bodies(),
            .form_bodies = true,
            .example_bodies = true,
            .links = !options_.discovery().skip_keys(),
            .paging_names = !options_.discovery().skip_keys()};
  }

  absl::Status Start(std::span<Api* const> apis) override {
    api_ = apis.front();
    writer_.emplace(*api_);
    exposure_.emplace(*classifier_, api_->types);
    // Paths that are not asked for need no schema option.
    const bool needs_name = options_.only_schemas().empty();
    APIMETA_ASSIGN_OR_RETURN(plan_, PlanDatasets(*api_, options_.schema(), needs_name));
    APIMETA_ASSIGN_OR_RETURN(selected_,
                             SelectDatasets(plan_, options_, *exposure_, api_->diagnostics));
    if (!options_.discovery().skip_keys())
      keys_.Find(plan_, options_.discovery(), api_->diagnostics);
    return absl::OkStatus();
  }

  absl::StatusOr<bool> WriteBatch(std::string& bytes) override {
    while (!is_written() && writer_->batch_bytes() < kBatchBytes) {
      CountSteps();
      APIMETA_RETURN_IF_ERROR(Step());
      if (is_written() && options_.only_schemas().empty())
        classifier_->ReportUnusedFields("the catalog", api_->diagnostics);
    }
    APIMETA_RETURN_IF_ERROR(budget_.CountRecords(writer_->batch_records()));
    v1::ExtractCatalogResponse rest;
    if (writer_->batch_bytes() < kBatchBytes) {
      api_->diagnostics.Drain(kBatchBytes - writer_->batch_bytes(), *rest.mutable_diagnostics());
      if (api_->diagnostics.drained()) *rest.mutable_summary() = Summary();
    }
    writer_->TakeBatch(rest, bytes);
    return rest.has_summary();
  }

 private:
  v1::CatalogSummary Summary() const {
    v1::CatalogSummary summary = writer_->Counts();
    SetCommonCounts(*api_, summary);
    for (const auto& [code, paths] : plan_.skipped_paths) {
      v1::SkippedPaths& skipped = *summary.add_paths_skipped();
      skipped.set_code(code);
      skipped.set_paths(paths);
    }
    return summary;
  }

  bool is_written() const {
    return !platform_id_.empty() && unwritten_.empty() && next_dataset_ == selected_.size() &&
           !keys_.has_references();
  }

  absl::Status Step() {
    if (!unwritten_.empty()) return WriteNextField();
    if (platform_id_.empty()) {
      const std::string_view name = options_.platform().empty() ? api_->title : options_.platform();
      platform_id_ = writer_->AddPlatform(name.empty() ? "API" : name);
      return absl::OkStatus();
    }
    if (next_dataset_ == selected_.size()) {
      keys_.WriteNextReference(*writer_);
      return absl::OkStatus();
    }
    const auto [schema, dataset] = selected_[next_dataset_];
    if (next_dataset_ == 0 || selected_[next_dataset_ - 1].schema != schema) StartSchema(*schema);
    ++next_dataset_;
    return WriteDataset(*dataset);
  }

  void StartSchema(const CatalogSchema& schema) {
    schema_id_ = writer_->AddSchema(platform_id_, schema.name, schema.datasets.front());
    if (!options_.share_classes()) {
      classes_.emplace(api_->naming, schema_id_);
    } else if (!classes_) {
      classes_.emplace(api_->naming, platform_id_);
    }
  }

  absl::Status WriteDataset(const Dataset& dataset) {
    dataset_ = &dataset;
    using Sets = discovery::Exposure::Sets;
    APIMETA_ASSIGN_OR_RETURN(Sets exposed, exposure_->SetsOf(dataset.merged));
    APIMETA_ASSIGN_OR_RETURN(const Sets in_added, exposure_->SetsOf(dataset.added));
    exposed |= in_added;
    const Entity* entity = keys_.EntityOf(dataset);
    const std::string id =
        writer_->AddDataset(schema_id_, dataset, classifier_->NamesOf(exposed.all),
                            classifier_->NamesOf(exposed.all & ~exposed.own), entity);
    if (entity != nullptr) keys_.NoteWritten(*entity, id);
    if (dataset.has_own_class) {
      own_class_ = {absl::StrCat(id, "/class"), dataset.name, dataset.merged};
      writer_->AddClass(id, own_class_);
      unwritten_.push_back(&own_class_);
      NoteUses(dataset);
    }
    for (const Object* component : dataset.components) {
      APIMETA_ASSIGN_OR_RETURN(const bool is_wanted, IsWanted(component));
      if (is_wanted)
        writer_->AddRelation(v1::RELATION_TYPE_DEFINED_BY, id, Reach(*component, "")->id);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<bool> IsWanted(const Object* record) {
    if (!options_.only_pii()) return true;
    APIMETA_ASSIGN_OR_RETURN(const discovery::PiiSet exposed, exposure_->Of(record));
    return exposed != 0;
  }

  void NoteUses(const Dataset& dataset) {
    const Span<Field> merged = dataset.merged->fields;
    uses_.assign(merged.size(), {});
    records_in_group_ = {};
    // Needed only for a record that is not the merged one itself.
    absl::flat_hash_map<std::string_view, size_t> positions;
    for (const DatasetRecord& record : dataset.records) {
      ++records_in_group_[GroupOf(record)];
      const bool is_merged = record.object == dataset.merged;
      if (!is_merged && positions.empty()) {
        positions.reserve(merged.size());
        for (const Field& field : merged) positions.emplace(field.name, &field - merged.data());
      }
      for (const Field& field : record.object->fields) {
        FieldUse& use = uses_[is_merged ? &field - merged.data() : positions.at(field.name)];
        if (use.access == 0) use.group = GroupOf(record);
        use.access |= AccessOf(field, record);
        use.required_by += field.required && use.group == GroupOf(record);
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
    if (next_field_ == 0) verdicts_ = classifier_->Classify(*owner.object);
    FieldRole role = RoleOfNextField(owner);
    APIMETA_ASSIGN_OR_RETURN(const bool is_wanted, IsWanted(shape.object));
    if (is_wanted || (role.verdict != nullptr && role.verdict->pii != 0)) {
      if (shape.object != nullptr && is_wanted) role.target = Reach(*shape.object, field.name);
      writer_->AddField(owner, shape, role);
    }
    if (++next_field_ == owner.object->fields.size()) {
      unwritten_.pop_front();
      next_field_ = 0;
    }
    return absl::OkStatus();
  }

  FieldRole RoleOfNextField(const CatalogClass& owner) {
    const Field& field = owner.object->fields[next_field_];
    FieldRole role = {.position = next_field_, .required = field.required};
    if (!verdicts_.empty() && !verdicts_[next_field_].classification.empty()) {
      role.verdict = &verdicts_[next_field_];
    }
    if (&owner == &own_class_) {
      const FieldUse& use = uses_[next_field_];
      role.access = static_cast<v1::Access>(use.access);
      role.required = use.required_by == records_in_group_[use.group];
      role.version = dataset_->version;
    } else if (field.type->read_only != field.type->write_only) {
      role.access = field.type->read_only ? v1::ACCESS_READ : v1::ACCESS_WRITE;
    }
    return role;
  }

  const v1::CatalogOptions options_;
  Budget& budget_;
  Api* api_ = nullptr;
  std::unique_ptr<discovery::Classifier> classifier_;
  std::optional<discovery::Exposure> exposure_;
  CatalogPlan plan_;
  std::vector<SelectedDataset> selected_;
  CatalogKeys keys_;
  std::optional<CatalogWriter> writer_;
  std::optional<ClassRegistry> classes_;

  size_t next_dataset_ = 0;
  // Classes whose fields are still to come; `next_field_` is in the first of them.
  std::deque<const CatalogClass*> unwritten_;
  size_t next_field_ = 0;
  std::span<const discovery::Verdict> verdicts_;

  std::string platform_id_;
  std::string schema_id_;
  const Dataset* dataset_ = nullptr;
  CatalogClass own_class_;
  // Of the fields of `own_class_`.
  std::vector<FieldUse> uses_;
  std::array<int, 6> records_in_group_ = {};
};

}  // namespace

absl::StatusOr<std::unique_ptr<Output>> NewCatalogOutput(v1::CatalogOptions options,
                                                         Budget& budget) {
  if (options.platform().size() > kMaxNameBytes || options.schema().size() > kMaxNameBytes) {
    return Error(v1::ERROR_REASON_INVALID_REQUEST,
                 absl::StrCat("options.platform and options.schema are names of at most ",
                              kMaxNameBytes, " bytes. Give shorter ones."));
  }
  if (options.only_pii() && options.discovery().skip_classification()) {
    return Error(v1::ERROR_REASON_INVALID_REQUEST,
                 "only_pii needs classification. Leave out skip_classification.");
  }
  auto output = std::make_unique<CatalogOutput>(std::move(options), budget);
  APIMETA_RETURN_IF_ERROR(output->Open());
  return output;
}

}  // namespace apimeta
