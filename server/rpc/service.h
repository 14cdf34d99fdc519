#ifndef APIMETA_SERVER_RPC_SERVICE_H_
#define APIMETA_SERVER_RPC_SERVICE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/base/limits.h"
#include "io/http/fetcher.h"
#include "server/admission/admission.h"
#include "server/admission/call_record.h"
#include "server/rpc/local_call.h"
#include "server/rpc/worker_pool.h"

namespace grpc {
class Channel;
class Server;
class ServerBuilder;
}  // namespace grpc

namespace apimeta {

inline constexpr std::string_view kServiceName = "apimeta.v1.MetadataService";
inline constexpr std::string_view kRowServiceName = "apimeta.v1.RowService";

struct ServiceOptions {
  Limits limits;
  Fetcher::Options fetching;
  // The hosts that ReadRows may call. Without it, every read is refused.
  std::optional<AddressPolicy> row_hosts;
  // Threads that read documents and make results.
  int workers = 4;
  // These two may be empty. They run on gRPC's threads, and so must be quick and thread-safe.
  // Authenticates a call by its `authorization` header, before any of its messages is read. Returns
  // the part of the header that identifies the caller.
  std::function<absl::StatusOr<std::string_view>(std::string_view)> authorize;
  std::function<void(const CallRecord&)> on_call_end;
};

// MetadataService and RowService, with the threads that do their work.
class Service {
 public:
  // `admission` must outlive the service.
  Service(ServiceOptions options, Admission& admission);
  ~Service();

  // Call this once. The server that `builder` builds must be destroyed before this service.
  void AddTo(grpc::ServerBuilder& builder);

  // The call must be destroyed before this service.
  std::unique_ptr<LocalCall> StartLocalCall(absl::Time deadline);

 private:
  class Handlers;

  const ServiceOptions options_;
  WorkerPool stopper_{1};
  WorkerPool workers_;
  // Their threads post to `workers_`, so they stop first. They share no connection, since each has
  // its own policy.
  Fetcher fetcher_;
  std::unique_ptr<Fetcher> row_fetcher_;
  std::unique_ptr<Handlers> handlers_;
};

// The service without a port, for a program that is its own server. It acts for that program's
// user, so it fetches from any address and obeys proxy variables.
class InProcessServer {
 public:
  // A call that would be charged more than `max_memory_bytes` fails with LIMIT_EXCEEDED.
  InProcessServer(const Limits& limits, int64_t max_memory_bytes);
  // Cancels the calls in progress on the channel.
  ~InProcessServer();

  Service& service() { return service_; }
  // Its first use starts gRPC.
  absl::StatusOr<std::shared_ptr<grpc::Channel>> Channel();

 private:
  Admission admission_;
  Service service_;
  std::once_flag started_;
  std::unique_ptr<grpc::Server> server_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_RPC_SERVICE_H_
