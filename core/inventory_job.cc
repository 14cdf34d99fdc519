#include "core/inventory_job.h"

#include <optional>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/uri.h"
#include "core/inventory/formats/formats.h"
#include "core/inventory/inventory.h"
#include "core/openapi/loader.h"

namespace apimeta {
namespace {

// The file's name, which is all that is known of an API that cannot be read.
std::string DocumentName(const v1::Source& source) {
  const std::string uri = WithoutSecrets(source.has_url() ? source.url() : source.uri());
  return Printable(source.has_url() ? uri : PercentDecode(LastSegmentOf(uri)));
}

class InventoryJob final : public JobBody {
 public:
  InventoryJob(v1::BuildInventoryRequest request, const Limits& limits,
               std::unique_ptr<inventory::Inventory> inventory)
      : request_(std::move(request)), limits_(limits), inventory_(std::move(inventory)) {}

  int source_count() const override { return request_.apis_size(); }
  const v1::Source& source(int index) const override {
    return index == in_hand_ && loader_ ? loader_->source() : request_.apis(index).source();
  }
  bool needs_documents() const override { return !is_writing_; }

  absl::StatusOr<std::vector<v1::DocumentRequest>> Advance() override {
    std::vector<v1::DocumentRequest> needed;
    if (is_writing_) return needed;
    if (!budget_) failure_ = BeginSource();
    if (failure_.ok()) failure_ = Load(needed);
    if (!needed.empty()) return needed;
    const v1::InventorySource& api = request_.apis(in_hand_);
    if (failure_.ok()) {
      inventory_->Add(in_hand_, api, loader_->api(), *budget_);
    } else {
      inventory_->AddFailure(in_hand_, api, document_, failure_);
    }
    is_writing_ = true;
    return needed;
  }

  absl::Status Supply(const v1::DocumentRequest& request, std::string content,
                      std::string_view final_uri) override {
    if (failure_.ok()) failure_ = loader_->Supply(request, std::move(content), final_uri);
    return absl::OkStatus();
  }

  void Decline(const v1::DocumentRequest& request, absl::Status why) override {
    if (failure_.ok()) loader_->Decline(request, std::move(why));
  }

  absl::StatusOr<bool> WriteBatch(std::string& bytes) override {
    APIMETA_ASSIGN_OR_RETURN(const bool ends_part, inventory_->WriteBatch(bytes));
    if (!ends_part || in_hand_ == source_count()) return ends_part;
    loader_.reset();
    budget_.reset();
    is_writing_ = ++in_hand_ == source_count();
    if (is_writing_) inventory_->End();
    return false;
  }

 private:
  absl::Status BeginSource() {
    v1::Source& source = *request_.mutable_apis(in_hand_)->mutable_source();
    document_ = DocumentName(source);
    APIMETA_ASSIGN_OR_RETURN(loader_,
                             Loader::Create(std::move(source), inventory::Inventory::read_options(),
                                            budget_.emplace(limits_)));
    return absl::OkStatus();
  }

  absl::Status Load(std::vector<v1::DocumentRequest>& needed) {
    APIMETA_ASSIGN_OR_RETURN(needed, loader_->Advance());
    for (v1::DocumentRequest& request : needed) request.set_source_index(in_hand_);
    return absl::OkStatus();
  }

  v1::BuildInventoryRequest request_;
  const Limits limits_;
  int in_hand_ = 0;
  std::string document_;
  std::optional<Budget> budget_;
  std::unique_ptr<Loader> loader_;
  absl::Status failure_;
  bool is_writing_ = false;
  // It points into the loader's API, so it is destroyed first.
  std::unique_ptr<inventory::Inventory> inventory_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<JobBody>> NewInventoryJob(v1::BuildInventoryRequest request,
                                                         const Limits& limits) {
  if (request.apis().empty())
    return Error(v1::ERROR_REASON_INVALID_REQUEST, "The request has no `apis`. Give at least one.");
  absl::flat_hash_set<std::string> names;
  for (const v1::InventorySource& api : request.apis()) {
    if (!api.name().empty() && !names.insert(Lowercased(api.name())).second)
      return Error(
          v1::ERROR_REASON_INVALID_REQUEST,
          Printable(absl::StrCat("Two APIs have the name ", Quoted(api.name()), ". Rename one.")));
    if (api.name().size() + api.system().size() + api.owner().ByteSizeLong() <= kMaxNameBytes)
      continue;
    return Error(v1::ERROR_REASON_INVALID_REQUEST,
                 absl::StrCat("The name, system and owner of an API may have ", kMaxNameBytes,
                              " bytes together."));
  }
  APIMETA_ASSIGN_OR_RETURN(
      auto made, inventory::Inventory::Create(request.options(), [&](inventory::Batches& batches) {
        return inventory::MakeWriter(request.options(), request.render().format(), batches);
      }));
  return std::make_unique<InventoryJob>(std::move(request), limits, std::move(made));
}

}  // namespace apimeta
