#ifndef APIMETA_CORE_ROWS_READER_H_
#define APIMETA_CORE_ROWS_READER_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/rows.pb.h"
#include "core/base/limits.h"
#include "core/rows/http.h"

namespace apimeta::rows {

// One ReadRows call, from its request to its batches. Like a Job it never waits: it says which HTTP
// requests to make, and its owner makes them.
//
//   loop: switch (reader->NextBatch(bytes)) { kBatch: send it; kWaiting: wait; kDone: stop; }
//         make the requests of reader->TakeOrders(), and Supply() each response as it comes.
//
// It asks only for a few pages beyond those that NextBatch() has used, so a slow consumer slows the
// requests. Not thread-safe. After any error it can only be destroyed.
class Reader {
 public:
  using Time = std::chrono::steady_clock::time_point;
  enum class Outcome : uint8_t { kBatch, kWaiting, kDone };

  // Checks the request, and plans the read.
  static absl::StatusOr<std::unique_ptr<Reader>> Create(const v1::ReadRowsRequest& request,
                                                        const Limits& limits = {},
                                                        Checkpoint checkpoint = nullptr);
  virtual ~Reader() = default;

  // With kBatch, `bytes` becomes a serialised v1::ReadRowsResponse. All rows that came before an
  // error are given before it.
  virtual absl::StatusOr<Outcome> NextBatch(std::string& bytes) = 0;
  // Whether the last batch's position is past that of the request.
  virtual bool has_advanced() const = 0;

  // Returns the HTTP work to do, each item only once. `now` is used to expire OAuth tokens.
  virtual absl::StatusOr<Orders> TakeOrders(Time now) = 0;
  virtual absl::Status Supply(uint64_t id, const HttpResponse& response, Time now) = 0;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_READER_H_
