#ifndef APIMETA_CORE_INVENTORY_JOB_H_
#define APIMETA_CORE_INVENTORY_JOB_H_

#include <memory>

#include "absl/status/statusor.h"
#include "core/job_body.h"

namespace apimeta {

// Reads one source, writes what the inventory has of it, frees it, and goes on to the next.
absl::StatusOr<std::unique_ptr<JobBody>> NewInventoryJob(v1::BuildInventoryRequest request,
                                                         const Limits& limits);

}  // namespace apimeta

#endif  // APIMETA_CORE_INVENTORY_JOB_H_
