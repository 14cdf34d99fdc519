#ifndef APIMETA_CORE_JOB_BODY_H_
#define APIMETA_CORE_JOB_BODY_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/job.pb.h"
#include "apimeta/v1/resolver.pb.h"
#include "core/base/limits.h"

namespace apimeta {

// The implementation of a Job, which wraps it to count steps and memory. The methods are as in Job.
class JobBody {
 public:
  virtual ~JobBody() = default;

  virtual int source_count() const = 0;
  virtual const v1::Source& source(int index) const = 0;
  virtual bool needs_documents() const = 0;
  virtual absl::StatusOr<std::vector<v1::DocumentRequest>> Advance() = 0;
  virtual absl::Status Supply(const v1::DocumentRequest& request, std::string content,
                              std::string_view final_uri) = 0;
  virtual void Decline(const v1::DocumentRequest& request, absl::Status why) = 0;
  // Replaces `bytes` by a v1::JobBatch, and returns whether it is the last.
  virtual absl::StatusOr<bool> WriteBatch(std::string& bytes) = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_JOB_BODY_H_
