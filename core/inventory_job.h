#ifndef APIMETA_CORE_INVENTORY_JOB_H_
#define APIMETA_CORE_INVENTORY_JOB_H_

#include <memory>

#include "absl/status/statusor.h"
#include "core/job_body.h"

namespace apimeta {

// A job that loads one source at a time: it writes that API's part of the inventory, and frees the
// API before loading the next.
absl::StatusOr<std::unique_ptr<JobBody>> NewInventoryJob(v1::BuildInventoryRequest request,
                                                         const Limits& limits);

}  // namespace apimeta

#endif  // APIMETA_CORE_INVENTORY_JOB_H_
