#include "clients/cli/allocator.h"

#include <malloc.h>

namespace apimeta::cli {

void ReuseFreedMemory(int mebibytes) {
  mallopt(M_MMAP_THRESHOLD, mebibytes << 19);
  mallopt(M_TRIM_THRESHOLD, mebibytes << 20);
}

}  // namespace apimeta::cli
