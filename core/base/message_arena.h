#ifndef APIMETA_CORE_BASE_MESSAGE_ARENA_H_
#define APIMETA_CORE_BASE_MESSAGE_ARENA_H_

#include <cstddef>
#include <memory>

#include "google/protobuf/arena.h"

namespace apimeta {

// Reuses one protobuf arena for a series of messages. A batch has thousands of strings, which an
// arena allocates and frees several times as fast as the heap.
template <typename Message>
class MessageArena {
 public:
  // Frees the previous message, and returns an empty one.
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
