// Replaces `new` and `delete`, so that a job is charged all that it allocates, in any library.
// Only a program may decide to link this. Without it a job counts its documents, trees and types.

#include <malloc.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "core/base/work.h"

// A sanitizer has its own.
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)

namespace {

int64_t SizeOf(void* block) { return malloc_usable_size(block) + sizeof(size_t); }

void* Counted(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  apimeta::CountBytes(SizeOf(block));
  return block;
}

void Free(void* block) {
  if (block == nullptr) return;
  apimeta::CountBytes(-SizeOf(block));
  std::free(block);
}

}  // namespace

// The standard library's forms for arrays and std::nothrow call these.
void* operator new(size_t bytes) { return Counted(std::malloc(bytes)); }
void* operator new(size_t bytes, std::align_val_t alignment) {
  return Counted(memalign(static_cast<size_t>(alignment), bytes));
}
void operator delete(void* block) noexcept { Free(block); }
void operator delete(void* block, size_t) noexcept { Free(block); }
void operator delete(void* block, std::align_val_t) noexcept { Free(block); }
void operator delete(void* block, size_t, std::align_val_t) noexcept { Free(block); }

#endif
