#include "server/call_log.h"

#include <iostream>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"

namespace apimeta {
namespace {

constexpr int64_t kMaxWaitingLines = 10'000;

}  // namespace

bool CallLog::Write(const CallRecord& call) {
  if (waiting_lines_ >= kMaxWaitingLines) return false;
  ++waiting_lines_;
  // No string of a CallRecord needs escaping.
  std::string line = absl::StrFormat(
      R"({"time":"%s","method":"%s","peer":"%s","code":"%s","reason":"%s","refusal":"%s",)"
      R"("seconds":%.6f,"received_bytes":%d,"sent_bytes":%d,"fetched_bytes":%d,"fetches":%d,)"
      R"("failed_fetches":%d,"memory_bytes":%d})"
      "\n",
      absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(), absl::UTCTimeZone()), call.method,
      call.peer, call.code, call.reason, call.refusal, call.duration.count(), call.received_bytes,
      call.sent_bytes, call.fetched_bytes, call.fetches, call.failed_fetches, call.memory_bytes);
  writer_.Post([this, line = std::move(line)] {
    std::cout << line << std::flush;
    --waiting_lines_;
  });
  return true;
}

}  // namespace apimeta
