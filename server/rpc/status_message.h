#ifndef APIMETA_SERVER_RPC_STATUS_MESSAGE_H_
#define APIMETA_SERVER_RPC_STATUS_MESSAGE_H_

#include "absl/status/status.h"

namespace apimeta {

// The same code and reason, with a message that is printable and fits in gRPC's trailers.
absl::Status WithMessageForCaller(const absl::Status& status);

}  // namespace apimeta

#endif  // APIMETA_SERVER_RPC_STATUS_MESSAGE_H_
