#include "core/output_job.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/catalog/catalog_output.h"
#include "core/diff/diff_output.h"
#include "core/openapi/loader.h"
#include "core/output/output.h"
#include "core/render/rendered_output.h"
#include "core/sql/records/records_profile.h"
#include "core/sql/sql_output.h"
#include "core/starlake/starlake_output.h"

namespace apimeta {
namespace {

class OutputJob final : public JobBody {
 public:
  explicit OutputJob(const Limits& limits) : budget_(limits) {}

  absl::Status Open(v1::JobRequest& request) {
    switch (request.job_case()) {
      case v1::JobRequest::kCatalog: {
        v1::ExtractCatalogRequest& catalog = *request.mutable_catalog();
        APIMETA_ASSIGN_OR_RETURN(output_, NewCatalogOutput(catalog.options(), budget_));
        APIMETA_ASSIGN_OR_RETURN(output_, RenderIfAsked(request, std::move(output_)));
        return AddSource(*catalog.mutable_source());
      }
      case v1::JobRequest::kStarlake: {
        v1::Source source = std::move(*request.mutable_starlake()->mutable_source());
        std::unique_ptr<ReadPlanner> planner;
        if (const v1::StarlakeOptions& options = request.starlake().options();
            options.with_reads()) {
          APIMETA_ASSIGN_OR_RETURN(planner, sql::NewReadPlanner(options.corrections()));
        }
        APIMETA_ASSIGN_OR_RETURN(output_, NewStarlakeOutput(std::move(*request.mutable_starlake()),
                                                            std::move(planner), budget_));
        return AddSource(source);
      }
      case v1::JobRequest::kSqlTables: {
        APIMETA_ASSIGN_OR_RETURN(output_, NewSqlOutput(request.sql_tables(), budget_));
        if (!IsEngineFile(request.sql_tables().render().format())) {
          APIMETA_ASSIGN_OR_RETURN(output_, RenderIfAsked(request, std::move(output_)));
        }
        return AddSource(*request.mutable_sql_tables()->mutable_source());
      }
      case v1::JobRequest::kDiff: {
        v1::DiffCatalogsRequest& diff = *request.mutable_diff();
        APIMETA_ASSIGN_OR_RETURN(output_, NewDiffOutput(diff.options(), budget_));
        APIMETA_ASSIGN_OR_RETURN(output_, RenderIfAsked(request, std::move(output_)));
        if (diff.options().empty_baseline()) {
          if (diff.has_old_source()) {
            return Error(v1::ERROR_REASON_INVALID_REQUEST,
                         "The request has both empty_baseline and old_source. Leave one out.");
          }
          diff.mutable_old_source()->set_text("{openapi: 3.1.0}");
        }
        APIMETA_RETURN_IF_ERROR(AddSource(*diff.mutable_old_source()));
        return AddSource(*diff.mutable_new_source());
      }
      case v1::JobRequest::kInventory:
      case v1::JobRequest::JOB_NOT_SET:
        break;
    }
    return Error(v1::ERROR_REASON_INVALID_REQUEST,
                 "The request names no job that this server knows. Set one, such as 'catalog'.");
  }

  int source_count() const override { return loaders_.size(); }
  const v1::Source& source(int index) const override { return loaders_[index]->source(); }
  bool needs_documents() const override { return !is_started_; }

  absl::StatusOr<std::vector<v1::DocumentRequest>> Advance() override {
    std::vector<v1::DocumentRequest> all;
    for (int index = 0; index < source_count(); ++index) {
      auto requests = loaders_[index]->Advance();
      if (!requests.ok()) return NamingSource(index, requests.status());
      for (v1::DocumentRequest& request : *requests) {
        all.emplace_back(std::move(request)).set_source_index(index);
      }
    }
    if (!all.empty() || is_started_) return all;
    std::vector<Api*> apis;
    apis.reserve(loaders_.size());
    for (const auto& loader : loaders_) apis.push_back(&loader->api());
    APIMETA_RETURN_IF_ERROR(output_->Start(apis));
    is_started_ = true;
    return all;
  }

  absl::Status Supply(const v1::DocumentRequest& request, std::string content,
                      std::string_view final_uri) override {
    const int index = request.source_index();
    return NamingSource(index, loaders_[index]->Supply(request, std::move(content), final_uri));
  }

  void Decline(const v1::DocumentRequest& request, absl::Status why) override {
    loaders_[request.source_index()]->Decline(request, std::move(why));
  }

  absl::StatusOr<bool> WriteBatch(std::string& bytes) override {
    return output_->WriteBatch(bytes);
  }

 private:
  // Two versions often have files of the same names.
  absl::Status NamingSource(int index, const absl::Status& status) const {
    if (source_count() == 1 || ReasonOf(status) == v1::ERROR_REASON_UNSPECIFIED) return status;
    return Error(ReasonOf(status), absl::StrCat(VersionPrefix(index), status.message()));
  }

  absl::Status AddSource(v1::Source& source) {
    APIMETA_ASSIGN_OR_RETURN(loaders_.emplace_back(),
                             Loader::Create(std::move(source), output_->read_options(), budget_));
    return absl::OkStatus();
  }

  Budget budget_;
  std::vector<std::unique_ptr<Loader>> loaders_;
  std::unique_ptr<Output> output_;
  bool is_started_ = false;
};

}  // namespace

absl::StatusOr<std::unique_ptr<JobBody>> NewOutputJob(v1::JobRequest& request,
                                                      const Limits& limits) {
  auto job = std::make_unique<OutputJob>(limits);
  APIMETA_RETURN_IF_ERROR(job->Open(request));
  return job;
}

}  // namespace apimeta
