#ifndef APIMETA_CORE_BASE_LARGE_BLOCKS_H_
#define APIMETA_CORE_BASE_LARGE_BLOCKS_H_

#include <memory_resource>

namespace apimeta {

// An allocator that puts blocks of megabytes on huge pages, if the kernel has them. With 4 KiB
// pages, page faults take a quarter of a large document's job. These blocks are not charged to the
// job, since much of each stays untouched: the owner charges what it uses, with HeldBytes.
std::pmr::memory_resource* LargeBlocks();

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_LARGE_BLOCKS_H_
