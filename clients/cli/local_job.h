#ifndef APIMETA_CLIENTS_CLI_LOCAL_JOB_H_
#define APIMETA_CLIENTS_CLI_LOCAL_JOB_H_

#include <stop_token>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "apimeta/v1/job.pb.h"
#include "clients/cpp/resolver.h"
#include "server/rpc/service.h"

namespace apimeta::cli {

// Takes a serialised v1::JobBatch. An error cancels the job.
using SerializedBatchHandler = absl::FunctionRef<absl::Status(std::string)>;

// As Client::Run(), on a service in this process. `stop` cancels the job.
absl::Status RunLocalJob(Service& service, v1::JobRequest request,
                         absl::Span<const Resolver> resolvers, absl::Time deadline,
                         const std::stop_token& stop, SerializedBatchHandler on_batch);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_LOCAL_JOB_H_
