#ifndef APIMETA_CLIENTS_CPP_RPC_H_
#define APIMETA_CLIENTS_CPP_RPC_H_

#include <grpcpp/grpcpp.h>

#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"

namespace apimeta {

// Gives a call its deadline, and its token if that is not empty.
void Prepare(grpc::ClientContext& context, absl::Time deadline, const std::string& token);

struct CallEnd {
  // With the server's reason.
  absl::Status status;
  // Whether the status comes from an apimeta server, and not from gRPC or a proxy.
  bool is_servers = false;
};

CallEnd EndOf(const grpc::Status& status);

// Unless the caller caused it, CANCELLED comes from a server in the instant that it closes.
inline bool MayRetry(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsCancelled(status);
}

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_RPC_H_
