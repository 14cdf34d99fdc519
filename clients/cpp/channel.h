#ifndef APIMETA_CLIENTS_CPP_CHANNEL_H_
#define APIMETA_CLIENTS_CPP_CHANNEL_H_

#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "clients/cpp/connection.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace apimeta {

// The channel that a client's calls share. The token is not part of it. Thread-safe.
class SharedChannel {
 public:
  // Connects on the first call, and gives up on an address that is silent for five seconds.
  explicit SharedChannel(Connection connection);
  // Keeps this channel for good.
  explicit SharedChannel(std::shared_ptr<grpc::Channel> channel) : channel_(std::move(channel)) {}

  std::shared_ptr<grpc::Channel> Get();

  // Gives later calls new connections, unless `failed` has been replaced already: behind an address
  // that balances connections, only those reach another replica. Calls in progress go on.
  void Replace(const std::shared_ptr<grpc::Channel>& failed);

 private:
  const std::optional<Connection> connection_;
  std::mutex mutex_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_CHANNEL_H_
