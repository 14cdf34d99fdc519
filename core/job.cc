#include "core/job.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/work.h"
#include "core/inventory_job.h"
#include "core/job_body.h"
#include "core/output_job.h"

namespace apimeta {
namespace {

class JobImpl final : public Job {
 public:
  explicit JobImpl(Checkpoint checkpoint) : work_(std::move(checkpoint)) {}

  // The public methods run all else through `work_`. What the owner hands over becomes the job's
  // memory, and what it is handed ceases to be.
  absl::Status Take(v1::JobRequest& request, const Limits& limits) {
    return work_.Run([&]() -> absl::Status {
      CountBytes(request.SpaceUsedLong());
      v1::JobRequest taken = std::move(request);
      reads_in_turn_ = taken.has_inventory();
      APIMETA_ASSIGN_OR_RETURN(
          body_, reads_in_turn_ ? NewInventoryJob(std::move(*taken.mutable_inventory()), limits)
                                : NewOutputJob(taken, limits));
      return absl::OkStatus();
    });
  }

  absl::StatusOr<std::vector<v1::DocumentRequest>> Advance() override {
    std::vector<v1::DocumentRequest> needed;
    APIMETA_RETURN_IF_ERROR(work_.Run([&]() -> absl::Status {
      APIMETA_ASSIGN_OR_RETURN(needed, body_->Advance());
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
      return body_->Supply(request, std::move(content), final_uri);
    });
  }

  void Decline(const v1::DocumentRequest& request, absl::Status why) override {
    body_->Decline(request, std::move(why));
  }

  absl::StatusOr<bool> NextSerializedBatch(std::string& bytes) override {
    if (is_done_) return false;
    if (needs_documents()) {
      return absl::FailedPreconditionError("Call Advance() until it lacks nothing first.");
    }
    APIMETA_RETURN_IF_ERROR(work_.Run([&]() -> absl::Status {
      const auto room_before = static_cast<int64_t>(bytes.capacity());
      APIMETA_ASSIGN_OR_RETURN(is_done_, body_->WriteBatch(bytes));
      CountBytes(room_before - static_cast<int64_t>(bytes.capacity()));
      return absl::OkStatus();
    }));
    return true;
  }

  int source_count() const override { return body_->source_count(); }
  const v1::Source& source(int index) const override { return body_->source(index); }
  bool reads_in_turn() const override { return reads_in_turn_; }
  bool needs_documents() const override { return body_->needs_documents(); }

 private:
  Work work_;
  std::unique_ptr<JobBody> body_;
  bool reads_in_turn_ = false;
  bool is_done_ = false;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Job>> Job::Create(v1::JobRequest request, const Limits& limits,
                                                 Checkpoint checkpoint) {
  if (limits.max_depth > kHighestMaxDepth) {
    return absl::InvalidArgumentError(
        absl::StrCat("max_depth may be at most ", kHighestMaxDepth, "."));
  }
  auto job = std::make_unique<JobImpl>(std::move(checkpoint));
  APIMETA_RETURN_IF_ERROR(job->Take(request, limits));
  return job;
}

absl::StatusOr<bool> Job::NextBatch(v1::JobBatch& batch) {
  std::string bytes;
  APIMETA_ASSIGN_OR_RETURN(const bool made, NextSerializedBatch(bytes));
  if (made && !batch.ParseFromString(bytes)) return absl::InternalError("A batch is malformed.");
  return made;
}

}  // namespace apimeta
