#ifndef APIMETA_CLIENTS_CLI_RUNNER_H_
#define APIMETA_CLIENTS_CLI_RUNNER_H_

#include <memory>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "clients/cli/local_job.h"
#include "clients/cli/options.h"
#include "clients/cli/report.h"
#include "clients/cpp/client.h"
#include "server/rpc/service.h"

namespace apimeta::cli {

// Lifts the default --call-timeout-seconds, for calls that may have to wait for a slow reader.
CommonOptions WithLongCalls(CommonOptions common);

// Runs the jobs of a subcommand, on --server or else on a service in this process.
class Runner {
 public:
  // `stop` cancels a job that runs in this process.
  explicit Runner(const CommonOptions& options, std::stop_token stop = {});

  // As Client::Run(), with progress in `report` and errors reworded by Explain().
  absl::Status Run(v1::JobRequest request, absl::Span<const Resolver> resolvers,
                   const Report& report, Client::BatchHandler on_batch) const;
  // The same without parsing the batches, which is quicker in this process.
  absl::Status RunSerialized(v1::JobRequest request, absl::Span<const Resolver> resolvers,
                             const Report& report, SerializedBatchHandler on_batch) const;

  // Give the stream's error to Explain(). `report` must outlive the stream.
  absl::StatusOr<std::unique_ptr<RowStream>> ReadRows(v1::ReadRowsRequest request,
                                                      const Report& report) const;

  // Rewords the error of a call for the command's user.
  absl::Status Explain(absl::Status done) const;

 private:
  CallOptions CallOptionsFor(const Report& report) const;

  std::string address_;
  CallOptions call_options_;
  std::stop_token stop_;
  // Null with --server.
  std::unique_ptr<InProcessServer> local_server_;
  // The client of --server, or else an error.
  absl::StatusOr<Client> client_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_RUNNER_H_
