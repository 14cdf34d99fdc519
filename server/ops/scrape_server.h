#ifndef APIMETA_SERVER_OPS_SCRAPE_SERVER_H_
#define APIMETA_SERVER_OPS_SCRAPE_SERVER_H_

#include <atomic>
#include <cstddef>
#include <deque>
#include <functional>
#include <string>
#include <thread>

#include "server/ops/listening_socket.h"

namespace apimeta {

// Answers `GET /metrics` over HTTP, one request to a connection, until it is destroyed.
//
// One thread polls all connections and waits for none, so an idle or slow one delays no other.
// prometheus-cpp's Exposer gives each connection a thread, and a few idle ones take them all.
class ScrapeServer {
 public:
  // A connection beyond this limit closes the oldest. Each holds at most one request and response.
  static constexpr size_t kMaxConnections = 128;
  // The request line with its headers.
  static constexpr size_t kMaxRequestBytes = 16 << 10;

  // `page` gives the metrics in Prometheus' text format. It runs on the server's thread.
  ScrapeServer(ListeningSocket listener, std::function<std::string()> page);
  ~ScrapeServer();

  int port() const { return listener_.port; }

 private:
  struct Connection {
    FileDescriptor socket;
    std::string request;
    // Empty until the request is whole.
    std::string response;
    size_t sent = 0;
    bool done = false;
  };

  void Run();
  void Accept();
  void Read(Connection& connection) const;
  static void Write(Connection& connection);

  const ListeningSocket listener_;
  const std::function<std::string()> page_;
  std::deque<Connection> connections_;  // Oldest first. Only `thread_` uses them.
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_OPS_SCRAPE_SERVER_H_
