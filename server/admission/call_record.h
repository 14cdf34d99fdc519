#ifndef APIMETA_SERVER_ADMISSION_CALL_RECORD_H_
#define APIMETA_SERVER_ADMISSION_CALL_RECORD_H_

#include <chrono>
#include <cstdint>
#include <string>

namespace apimeta {

// What the log and the metrics record of a finished call. None of it is text that the client chose.
struct CallRecord {
  std::string method;
  std::string peer;     // A URI, and so percent-encoded.
  std::string code;     // "UNAVAILABLE"
  std::string reason;   // "SERVER_BUSY", or empty.
  std::string refusal;  // One of kRefusalCauses, or empty.
  std::chrono::duration<double> duration{};
  int64_t received_bytes = 0;
  int64_t sent_bytes = 0;
  int64_t fetched_bytes = 0;
  int64_t fetches = 0;
  int64_t failed_fetches = 0;
  int64_t memory_bytes = 0;  // The most that the call was charged at one time.
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_ADMISSION_CALL_RECORD_H_
