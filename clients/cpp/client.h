#ifndef APIMETA_CLIENTS_CPP_CLIENT_H_
#define APIMETA_CLIENTS_CPP_CLIENT_H_

#include <memory>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "apimeta/v1/job.pb.h"
#include "clients/cpp/resolver.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace apimeta {

// Runs jobs on an apimeta server, through ExtractWithResolver. Thread-safe.
//
//   v1::JobRequest request;
//   request.mutable_catalog()->mutable_source()->set_uri(FileUri("/apis/shop/openapi.yaml"));
//   absl::StatusOr<Resolver> files = MakeFileResolver("/apis");
//   absl::Status done = Client::ForAddress("localhost:50051").Run(request, {*files}, Store);
class Client {
 public:
  // Takes one batch, which lives until the function returns. An error cancels the call.
  using BatchHandler = absl::FunctionRef<absl::Status(const v1::JobBatch&)>;

  explicit Client(std::shared_ptr<grpc::Channel> channel) : channel_(std::move(channel)) {}

  // A client of HOST:PORT, without TLS. It connects on the first call, and gives up on an
  // address that is silent for five seconds.
  static Client ForAddress(const std::string& address);

  // Runs a job to its end. OK means that `on_batch` has had the whole result, summary included.
  // Otherwise the error is that of `on_batch` or of the call; ReasonOf() gives the server's reason.
  //
  // `resolvers` answer for the request's sources, in the order of its fields. A source without
  // a body is uploaded in chunks: its resolver is first asked for `Source.uri`, with no
  // `referenced_from`. Where a source has no resolver, the server fetches what it can.
  //
  // `on_batch` runs on the calling thread, and the resolvers on one other.
  absl::Status Run(v1::JobRequest request, absl::Span<const Resolver> resolvers,
                   BatchHandler on_batch) const;

 private:
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_CLIENT_H_
