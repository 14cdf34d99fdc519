#ifndef APIMETA_IO_HTTP_BYTE_METER_H_
#define APIMETA_IO_HTTP_BYTE_METER_H_

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "core/base/limits.h"

namespace apimeta {

// Counts the bytes that one call receives in chunks and by fetching, as they arrive: the core sees
// a document only when it is complete. Thread-safe.
class ByteMeter {
 public:
  explicit ByteMeter(const Limits& limits) : limits_(limits) {}

  // Appends `data` to `content`, the document at `uri`, unless that would exceed a limit.
  absl::Status Append(std::string_view uri, std::string_view data, std::string& content);

  // Takes back bytes that were appended and have been thrown away.
  void Refund(int64_t bytes) { total_ -= bytes; }

 private:
  const Limits limits_;
  std::atomic<int64_t> total_ = 0;
};

}  // namespace apimeta

#endif  // APIMETA_IO_HTTP_BYTE_METER_H_
