#ifndef APIMETA_CORE_BASE_MESSAGE_ARENA_H_
#define APIMETA_CORE_BASE_MESSAGE_ARENA_H_

#include <cstddef>
#include <memory>

#include "google/protobuf/arena.h"

namespace apimeta {

// Holds one message after another in the same memory. A batch has thousands of strings, which an
// arena makes and frees several times as fast.
template <typename Message>
class MessageArena {
 public:
  // Frees the last message, and gives an empty one.
  Message& Renew() {
    arena_.Reset();
    return *google::protobuf::Arena::Create<Message>(&arena_);
  }

 private:
  static constexpr size_t kBlockBytes = 2 << 20;

  const std::unique_ptr<char[]> block_ = std::make_unique_for_overwrite<char[]>(kBlockBytes);
  google::protobuf::Arena arena_{block_.get(), kBlockBytes};
};

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_MESSAGE_ARENA_H_
