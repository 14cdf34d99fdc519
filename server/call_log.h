#ifndef APIMETA_SERVER_CALL_LOG_H_
#define APIMETA_SERVER_CALL_LOG_H_

#include <atomic>
#include <cstdint>

#include "server/call_record.h"
#include "server/worker_pool.h"

namespace apimeta {

// Writes a line of JSON to standard output for each call. A thread of its own does the writing,
// so a collector that stops reading costs lines and stalls no call. Thread-safe.
class CallLog {
 public:
  // False if the line was dropped.
  bool Write(const CallRecord& call);

 private:
  std::atomic<int64_t> waiting_lines_ = 0;
  WorkerPool writer_{1};
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_CALL_LOG_H_
