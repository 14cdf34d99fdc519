#ifndef APIMETA_CORE_OUTPUT_JOB_H_
#define APIMETA_CORE_OUTPUT_JOB_H_

#include <memory>

#include "absl/status/statusor.h"
#include "core/job_body.h"

namespace apimeta {

// A job that loads all its sources, and then passes them to one Output. It moves the documents out
// of `request`.
absl::StatusOr<std::unique_ptr<JobBody>> NewOutputJob(v1::JobRequest& request,
                                                      const Limits& limits);

}  // namespace apimeta

#endif  // APIMETA_CORE_OUTPUT_JOB_H_
