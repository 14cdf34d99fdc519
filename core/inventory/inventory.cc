#include "core/inventory/inventory.h"

#include <utility>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/catalog/catalog_output.h"
#include "core/catalog/node_ids.h"
#include "core/inventory/served_records.h"
#include "core/inventory/system.h"
#include "core/output/unfolding.h"

namespace apimeta::inventory {

absl::StatusOr<std::unique_ptr<Inventory>> Inventory::Create(const v1::InventoryOptions& options,
                                                             WriterMaker make_writer) {
  APIMETA_RETURN_IF_ERROR(CheckUnfoldOptions(options.unfold()));
  APIMETA_RETURN_IF_ERROR(discovery::Classifier::Create(options.discovery()).status());
  auto inventory = absl::WrapUnique(new Inventory(options));
  APIMETA_ASSIGN_OR_RETURN(inventory->writer_, make_writer(inventory->batches_));
  return inventory;
}

ReadOptions Inventory::read_options() {
  ReadOptions options = discovery::TrafficOptions();
  options.links = true;
  return options;
}

void Inventory::BeginEntry(int index, const v1::InventorySource& source, std::string_view title,
                           std::string_view version) {
  constexpr size_t kLongestName = 200;
  std::string name(CutText(!source.name().empty() ? source.name()
                           : title.empty()        ? "API"
                                                  : title,
                           kLongestName));
  if (names_.Has(name) && !version.empty()) absl::StrAppend(&name, " ", CutText(version, 40));
  entry_.Clear();
  entry_.set_source_index(index);
  entry_.set_name(names_.Numbered(name));
  entry_.set_id(PlatformId(entry_.name()));
  entry_.set_version(CutText(version, kMaxNameBytes));
  if (source.has_owner()) *entry_.mutable_owner() = source.owner();
  entry_.set_system(source.system());
}

void Inventory::Add(int index, const v1::InventorySource& source, Api& api, Budget& budget) {
  BeginEntry(index, source, api.title, api.version);
  entry_.set_title(CutText(api.title, kMaxNameBytes));
  if (source.system().empty()) entry_.set_system(SystemOf(api));
  survey_.emplace(api, entry_, options_, budget);
  tasks_.emplace_back([this, is_named = !source.system().empty()] { return BeginApi(is_named); });
  tasks_.emplace_back([this, next = size_t{0}]() mutable { return WriteRoute(next++); });
  tasks_.emplace_back([this, &api] { return PassWarnings(api.diagnostics); });
  if (writer_->needs_catalog()) tasks_.emplace_back([this] { return WriteCatalogBatch(); });
  tasks_.emplace_back([this] {
    EndApi(absl::OkStatus());
    return false;
  });
}

void Inventory::AddFailure(int index, const v1::InventorySource& source, std::string_view document,
                           const absl::Status& why) {
  if (source.skip_other_documents() && ReasonOf(why) == v1::ERROR_REASON_NOT_OPENAPI) {
    summary_.set_skipped(summary_.skipped() + 1);
    v1::Diagnostic& note = *batches_.RoomFor(why.message().size()).add_diagnostics();
    note.set_severity(v1::SEVERITY_INFO);
    note.set_code(v1::DIAGNOSTIC_CODE_API_UNREADABLE);
    note.set_source_index(index);
    note.set_message(CutText(Printable(why.message()), kMaxNameBytes));
    return;
  }
  BeginEntry(index, source, document, "");
  EndApi(why);
}

absl::StatusOr<bool> Inventory::BeginApi(bool has_named_system) {
  APIMETA_RETURN_IF_ERROR(survey_->Make());
  entry_.set_datasets(survey_->datasets().size());
  const std::vector<ServedRecords> served = ServedRecordsOf(*survey_);
  entities_.Add(*survey_, served);
  writer_->BeginApi(*survey_, references_.Add(*survey_, served, has_named_system));
  register_.emplace(*survey_, writer_->needs_places());
  return false;
}

absl::StatusOr<bool> Inventory::WriteRoute(size_t index) {
  if (index == survey_->routes().size()) {
    register_->Close(entry_);
    writer_->EndRoutes(*survey_);
    survey_->classifier().ReportUnusedFields("any API", survey_->api().diagnostics);
    entry_.set_diagnostics(survey_->api().diagnostics.count());
    return false;
  }
  const Route& route = survey_->routes()[index];
  APIMETA_ASSIGN_OR_RETURN(const std::vector<Flow> flows, register_->FlowsOf(route));
  APIMETA_RETURN_IF_ERROR(writer_->AddRoute(*survey_, route, flows));
  return true;
}

absl::StatusOr<bool> Inventory::WriteCatalogBatch() {
  if (catalog_ == nullptr) {
    v1::CatalogOptions options;
    options.set_platform(entry_.name());
    options.set_schema(kUntagged);
    options.set_share_classes(true);
    *options.mutable_discovery() = options_.discovery();
    APIMETA_ASSIGN_OR_RETURN(catalog_, NewCatalogOutput(std::move(options), survey_->budget()));
    Api* const api = &survey_->api();
    APIMETA_RETURN_IF_ERROR(catalog_->Start({&api, 1}));
  }
  std::string bytes;
  APIMETA_ASSIGN_OR_RETURN(const bool is_last, catalog_->WriteBatch(bytes));
  v1::JobBatch batch;
  if (!batch.ParseFromString(bytes)) return absl::InternalError("A batch is malformed.");
  writer_->AddCatalog(*batch.mutable_catalog());
  for (const v1::Diagnostic& diagnostic : batch.catalog().diagnostics()) {
    if (diagnostic.severity() == v1::SEVERITY_WARNING &&
        diagnostic.code() != v1::DIAGNOSTIC_CODE_UNUSED_SETTING)
      Send(diagnostic);
  }
  return !is_last;
}

void Inventory::EndApi(const absl::Status& outcome) {
  catalog_.reset();
  register_.reset();
  survey_.reset();
  if (outcome.ok()) {
    summary_.set_apis(summary_.apis() + 1);
  } else {
    summary_.set_failed(summary_.failed() + 1);
    entry_.set_error(CutText(Printable(outcome.message()), kMaxNameBytes));
    v1::Diagnostic warning;
    warning.set_severity(v1::SEVERITY_WARNING);
    warning.set_code(v1::DIAGNOSTIC_CODE_API_UNREADABLE);
    warning.set_message(entry_.error());
    Send(std::move(warning));
  }
  summary_.set_datasets(summary_.datasets() + entry_.datasets());
  summary_.set_calls(summary_.calls() + entry_.calls());
  summary_.set_calls_with_pii(summary_.calls_with_pii() + entry_.calls_with_pii());
  writer_->EndApi(entry_);
  *batches_.RoomFor(entry_.ByteSizeLong()).add_apis() = entry_;
}

bool Inventory::PassWarnings(Diagnostics& diagnostics) {
  google::protobuf::RepeatedPtrField<v1::Diagnostic> some;
  diagnostics.Drain(kBatchBytes / 2, some);
  for (v1::Diagnostic& diagnostic : some) {
    if (diagnostic.code() == v1::DIAGNOSTIC_CODE_UNUSED_SETTING && !has_ended_) {
      ++unused_rules_[diagnostic.message()];
    } else if (diagnostic.severity() == v1::SEVERITY_WARNING) {
      Send(std::move(diagnostic));
    }
  }
  return !diagnostics.drained();
}

void Inventory::Send(v1::Diagnostic warning) {
  if (!has_ended_) {
    warning.set_source_index(entry_.source_index());
    warning.set_message(absl::StrCat("In ", Quoted(entry_.name()), ": ", warning.message()));
  }
  summary_.set_warnings(summary_.warnings() + 1);
  writer_->AddWarning(warning);
  v1::BuildInventoryResponse& batch = batches_.RoomFor(warning.ByteSizeLong());
  *batch.add_diagnostics() = std::move(warning);
}

void Inventory::End() {
  has_ended_ = true;
  for (const auto& [message, apis] : unused_rules_) {
    if (apis >= summary_.apis())
      closing_warnings_.Warn(v1::DIAGNOSTIC_CODE_UNUSED_SETTING, {}, message);
  }
  tasks_.emplace_back([this, entities = entities_.Take()] {
    if (summary_.entities() == std::ssize(entities)) return false;
    writer_->AddEntity(entities[summary_.entities()]);
    summary_.set_entities(summary_.entities() + 1);
    return true;
  });
  tasks_.emplace_back([this] {
    const std::optional<CrossReference> reference = references_.Next();
    if (reference) writer_->AddReference(*reference);
    summary_.set_references(summary_.references() + reference.has_value());
    return reference.has_value();
  });
  tasks_.emplace_back([this] { return writer_->WriteDeferred(closing_warnings_); });
  tasks_.emplace_back([this] { return PassWarnings(closing_warnings_); });
  tasks_.emplace_back([this] {
    writer_->Close(summary_);
    return false;
  });
}

bool Inventory::Step() {
  if (tasks_.empty()) {
    writer_->Flush();
    return false;
  }
  const absl::StatusOr<bool> has_more = tasks_.front()();
  if (!has_more.ok()) {
    // Only the tasks of an API can fail.
    tasks_.clear();
    EndApi(has_more.status());
  } else if (!*has_more) {
    tasks_.pop_front();
  }
  return true;
}

absl::StatusOr<bool> Inventory::WriteBatch(std::string& bytes) {
  v1::JobBatch job_batch;
  v1::BuildInventoryResponse& batch = *job_batch.mutable_inventory();
  Diagnostics none;
  APIMETA_ASSIGN_OR_RETURN(const bool is_last,
                           batches_.Next([this] { return Step(); }, none, batch));
  if (is_last) batches_ = {};
  if (is_last && has_ended_) *batch.mutable_summary() = summary_;
  bytes = job_batch.SerializeAsString();
  return is_last;
}

}  // namespace apimeta::inventory
