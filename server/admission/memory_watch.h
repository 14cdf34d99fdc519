#ifndef APIMETA_SERVER_ADMISSION_MEMORY_WATCH_H_
#define APIMETA_SERVER_ADMISSION_MEMORY_WATCH_H_

#include <cstdint>
#include <stop_token>
#include <thread>

#include "server/admission/admission.h"

namespace apimeta {

// What the process may hold besides its calls: connections, threads and the allocator's slack.
inline constexpr int64_t kProcessOverheadBytes = 64 << 20;

// The process's resident memory, less that of mapped files, which the kernel can take back.
int64_t ResidentBytes();

// Makes malloc give large blocks back when they are freed. Call it before any thread starts.
void TuneAllocator();

// Measures the process and reports to `admission`. That covers what no account shows, above all a
// message that is still arriving: gRPC reports a message only when it is complete.
class MemoryWatch {
 public:
  MemoryWatch(Admission& admission, int64_t max_memory_bytes);

 private:
  void Run(const std::stop_token& stop);

  Admission& admission_;
  const int64_t bound_;
  std::jthread thread_;
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_ADMISSION_MEMORY_WATCH_H_
