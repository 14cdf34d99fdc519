#ifndef APIMETA_CLIENTS_CPP_CHANNEL_H_
#define APIMETA_CLIENTS_CPP_CHANNEL_H_

#include <chrono>
#include <memory>
#include <optional>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "clients/cpp/connection.h"
#include "io/mutex.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace apimeta {

// Keepalive pings, which detect a server that has vanished during a call, even a silent call.
struct Pings {
  // The server accepts a ping every five seconds.
  std::chrono::milliseconds after = std::chrono::seconds(10);
  std::chrono::milliseconds timeout = std::chrono::seconds(20);
};

// The channel that a client's calls share. The token is not part of it. Thread-safe.
class SharedChannel {
 public:
  // Connects on the first call, and gives up on an address that is silent for five seconds.
  explicit SharedChannel(Connection connection, Pings pings = {});
  // Always uses `channel`. Replace() then does nothing.
  explicit SharedChannel(std::shared_ptr<grpc::Channel> channel) : channel_(std::move(channel)) {}

  std::shared_ptr<grpc::Channel> Get();

  // Gives later calls a new channel, unless `failed` has been replaced already. Behind a load
  // balancer, only a new connection can reach another replica. Calls in progress go on.
  void Replace(const std::shared_ptr<grpc::Channel>& failed);

 private:
  const std::optional<Connection> connection_;
  const Pings pings_;
  Mutex mutex_;
  std::shared_ptr<grpc::Channel> channel_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_CHANNEL_H_
