#ifndef APIMETA_CLIENTS_CPP_CLIENT_H_
#define APIMETA_CLIENTS_CPP_CLIENT_H_

#include <functional>
#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "apimeta/v1/job.pb.h"
#include "clients/cpp/call_options.h"
#include "clients/cpp/connection.h"
#include "clients/cpp/resolver.h"
#include "clients/cpp/row_stream.h"
#include "core/base/error_reason.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace apimeta {

class SharedChannel;

// Runs jobs on an apimeta server, through ExtractWithResolver, and reads rows. Thread-safe.
//
//   v1::JobRequest request;
//   request.mutable_catalog()->mutable_source()->set_uri(FileUri("/apis/shop/openapi.yaml"));
//   absl::StatusOr<Resolver> files = MakeFileResolver("/apis");
//   absl::Status done = Client::ForAddress("localhost:50051").Run(request, {*files}, Store);
class Client {
 public:
  // Takes one batch, which lives until the function returns. An error cancels the call.
  using BatchHandler = absl::FunctionRef<absl::Status(const v1::JobBatch&)>;

  // Retries reuse `channel`. A client from ForAddress() or Connect() reconnects for a retry.
  explicit Client(std::shared_ptr<grpc::Channel> channel);

  // A client of HOST:PORT, without TLS or a token. It connects on the first call.
  static Client ForAddress(const std::string& address);

  // The same with all settings. Fails as CheckToken() and CheckTls() do.
  static absl::StatusOr<Client> Connect(const Connection& connection);

  // Runs a job to its end. OK means that `on_batch` has had the whole result, summary included.
  // Otherwise the error is that of `on_batch` or of the call; ReasonOf() gives the server's reason.
  //
  // `resolvers` has a resolver for each of the request's sources, in the order of its fields. A
  // source without a body is uploaded in chunks: its resolver is first asked for `Source.uri`, with
  // no `referenced_from`. Where a source has no resolver, the server fetches what it can.
  //
  // A retry asks the resolvers again. `on_batch` gets no batch twice, and the job fails with
  // ABORTED if a retry does not repeat the batches that were already delivered.
  //
  // `on_batch` runs on the calling thread, and the resolvers on one other thread.
  absl::Status Run(v1::JobRequest request, absl::Span<const Resolver> resolvers,
                   BatchHandler on_batch, const CallOptions& options = {}) const;

  // Starts a read. The stream may outlive the client. See clients/cpp/row_stream.h.
  std::unique_ptr<RowStream> ReadRows(v1::ReadRowsRequest request,
                                      const CallOptions& options = {}) const;

 private:
  struct Attempt;

  explicit Client(const Connection& connection);

  Attempt Try(const std::shared_ptr<grpc::Channel>& channel,
              const v1::ExtractWithResolverRequest& first, absl::Span<const Resolver> resolvers,
              BatchHandler on_batch, absl::Time deadline) const;

  std::shared_ptr<SharedChannel> channel_;
  std::string token_;
  // The result of CheckSecrecy(): an error if an API's credentials may not be sent to the server.
  absl::Status secrecy_;
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_CLIENT_H_
