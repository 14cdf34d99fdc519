#ifndef APIMETA_SERVER_OPS_CALL_LOG_H_
#define APIMETA_SERVER_OPS_CALL_LOG_H_

#include <functional>
#include <memory>
#include <thread>

#include "server/admission/call_record.h"

namespace apimeta {

// Writes a line of JSON to standard output for each call. A thread of its own does the writing, so
// a collector that stops reading causes lines to be dropped, but stalls no call. Thread-safe.
class CallLog {
 public:
  // `on_dropped` is told of each line that is lost while the log lives.
  explicit CallLog(std::function<void()> on_dropped);
  // Waits up to one second for the queued lines to be written.
  ~CallLog();

  void Write(const CallRecord& call);

 private:
  class Queue;

  std::shared_ptr<Queue> queue_;  // A blocked writer outlives the log.
  std::thread writer_;
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_OPS_CALL_LOG_H_
