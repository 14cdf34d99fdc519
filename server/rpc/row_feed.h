#ifndef APIMETA_SERVER_RPC_ROW_FEED_H_
#define APIMETA_SERVER_RPC_ROW_FEED_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/rows/reader.h"
#include "io/clock.h"
#include "io/http/api_call.h"

namespace apimeta {

// Joins a rows::Reader to the fetcher, as a Gatherer does for a Job. Not thread-safe.
class RowFeed {
 public:
  struct Outlets {
    // Leads to OnAnswer(), once or for each piece of a stream.
    std::function<void(ApiCall)> call;
    std::function<void(uint64_t tag)> resume;
    // As in FetchRequest. It is called on the fetcher's thread.
    std::function<absl::Status(int64_t bytes)> charge;
    // The reader is taking over this many of the fetched bytes.
    std::function<void(int64_t bytes)> hand_over;
  };

  // `clock` must outlive the feed.
  static absl::StatusOr<std::unique_ptr<RowFeed>> Open(const v1::ReadRowsRequest& request,
                                                       const Limits& limits, Checkpoint checkpoint,
                                                       const Clock& clock, Outlets outlets);

  // False while NextBatch() would only wait.
  bool ready() const { return ready_; }
  bool has_advanced() const { return reader_->has_advanced(); }
  // As rows::Reader::NextBatch(). It also starts the HTTP requests that the reader then wants.
  absl::StatusOr<rows::Reader::Outcome> NextBatch(std::string& bytes);
  absl::Status OnAnswer(uint64_t tag, ApiAnswer answer);

 private:
  RowFeed(const Clock& clock, Outlets outlets) : clock_(clock), outlets_(std::move(outlets)) {}

  absl::Status SendOrders();

  const Clock& clock_;
  const Clock::Time opened_ = clock_.Now();
  Outlets outlets_;
  std::shared_ptr<const ApiSettings> settings_;
  std::unique_ptr<rows::Reader> reader_;
  bool ready_ = true;
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_RPC_ROW_FEED_H_
