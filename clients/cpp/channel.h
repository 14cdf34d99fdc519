#ifndef APIMETA_CLIENTS_CPP_CHANNEL_H_
#define APIMETA_CLIENTS_CPP_CHANNEL_H_

#include <memory>

#include "clients/cpp/connection.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace apimeta {

// A channel that connects on its first call, and gives up on an address that is silent for five
// seconds. The token is not part of it.
std::shared_ptr<grpc::Channel> MakeChannel(const Connection& connection);

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_CHANNEL_H_
