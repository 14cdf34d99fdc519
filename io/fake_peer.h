#ifndef APIMETA_IO_FAKE_PEER_H_
#define APIMETA_IO_FAKE_PEER_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace apimeta {

// A TCP server on a free loopback port, which a test drives one step at a time. Every step blocks.
class FakePeer {
 public:
  // Destroying it closes the connection.
  class Socket {
   public:
    explicit Socket(int descriptor) : descriptor_(descriptor) {}
    Socket(Socket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    ~Socket();

    // These two return fewer bytes if the other end has closed.
    std::string Read(size_t bytes);
    std::string ReadThrough(std::string_view end);
    void Write(std::string_view data);
    // Makes the close a reset, as when a machine or a proxy fails.
    void ResetOnClose();

   private:
    friend class FakePeer;

    int descriptor_;
  };

  FakePeer();

  // Such as "127.0.0.1:41822".
  const std::string& address() const { return address_; }
  Socket Accept();

 private:
  Socket listener_;
  std::string address_;
};

}  // namespace apimeta

#endif  // APIMETA_IO_FAKE_PEER_H_
