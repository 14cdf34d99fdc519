#include "core/job.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/work.h"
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

class JobImpl final : public Job {
 public:
  JobImpl(const Limits& limits, Checkpoint checkpoint)
      : work_(std::move(checkpoint)), budget_(limits) {}

  // The public methods run all else through `work_`. What the owner hands over becomes the job's
  // memory, and what it is handed ceases to be.
  absl::Status Take(v1::JobRequest& request) {
    return work_.Run([&] {
      CountBytes(request.SpaceUsedLong());
      v1::JobRequest taken = std::move(request);
      return Open(taken);
    });
  }

  absl::StatusOr<std::vector<v1::DocumentRequest>> Advance() override {
    std::vector<v1::DocumentRequest> needed;
    APIMETA_RETURN_IF_ERROR(work_.Run([&]() -> absl::Status {
      APIMETA_ASSIGN_OR_RETURN(needed, Load());
      for (const v1::DocumentRequest& request : needed)
        CountBytes(-static_cast<int64_t>(request.SpaceUsedLong()));
      return absl::OkStatus();
    }));
    return needed;
  }

  absl::Status Supply(const v1::DocumentRequest& request, std::string content,
                      std::string_view final_uri) override {
    return work_.Run([&] {
      CountBytes(content.capacity());
      const int index = request.source_index();
      return NamingSource(index, loaders_[index]->Supply(request, std::move(content), final_uri));
    });
  }

  void Decline(const v1::DocumentRequest& request, absl::Status why) override {
    loaders_[request.source_index()]->Decline(request, std::move(why));
  }

  absl::StatusOr<bool> NextSerializedBatch(std::string& bytes) override {
    if (stage_ == Stage::kDone) return false;
    if (stage_ == Stage::kLoading) {
      return absl::FailedPreconditionError("Call Advance() until it lacks nothing first.");
    }
    APIMETA_RETURN_IF_ERROR(work_.Run([&]() -> absl::Status {
      const auto room_before = static_cast<int64_t>(bytes.capacity());
      APIMETA_ASSIGN_OR_RETURN(const bool is_last, output_->WriteBatch(bytes));
      CountBytes(room_before - static_cast<int64_t>(bytes.capacity()));
      if (is_last) stage_ = Stage::kDone;
      return absl::OkStatus();
    }));
    return true;
  }

  int source_count() const override { return loaders_.size(); }
  const v1::Source& source(int index) const override { return loaders_[index]->source(); }

 private:
  enum class Stage { kLoading, kWriting, kDone };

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

  absl::StatusOr<std::vector<v1::DocumentRequest>> Load() {
    std::vector<v1::DocumentRequest> all;
    for (int index = 0; index < source_count(); ++index) {
      auto requests = loaders_[index]->Advance();
      if (!requests.ok()) return NamingSource(index, requests.status());
      for (v1::DocumentRequest& request : *requests) {
        all.emplace_back(std::move(request)).set_source_index(index);
      }
    }
    if (!all.empty() || stage_ != Stage::kLoading) return all;
    std::vector<Api*> apis;
    apis.reserve(loaders_.size());
    for (const auto& loader : loaders_) apis.push_back(&loader->api());
    APIMETA_RETURN_IF_ERROR(output_->Start(apis));
    stage_ = Stage::kWriting;
    return all;
  }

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

  Work work_;
  Budget budget_;
  std::vector<std::unique_ptr<Loader>> loaders_;
  std::unique_ptr<Output> output_;
  Stage stage_ = Stage::kLoading;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Job>> Job::Create(v1::JobRequest request, const Limits& limits,
                                                 Checkpoint checkpoint) {
  if (limits.max_depth > kHighestMaxDepth) {
    return absl::InvalidArgumentError(
        absl::StrCat("max_depth may be at most ", kHighestMaxDepth, "."));
  }
  auto job = std::make_unique<JobImpl>(limits, std::move(checkpoint));
  APIMETA_RETURN_IF_ERROR(job->Take(request));
  return job;
}

absl::StatusOr<bool> Job::NextBatch(v1::JobBatch& batch) {
  std::string bytes;
  APIMETA_ASSIGN_OR_RETURN(const bool made, NextSerializedBatch(bytes));
  if (made && !batch.ParseFromString(bytes)) return absl::InternalError("A batch is malformed.");
  return made;
}

}  // namespace apimeta
