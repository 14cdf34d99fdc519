#ifndef APIMETA_CORE_ROWS_PAGER_H_
#define APIMETA_CORE_ROWS_PAGER_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/rows/page.h"
#include "core/rows/scan_context.h"
#include "core/rows/stream_framer.h"

namespace apimeta::rows {

// Gets the pages of one list: an endpoint with one value for each argument.
class Pager {
 public:
  struct Fetched {
    Page page;
    // Neither is set if what follows is an error, or the next piece of a stream.
    std::optional<PagePosition> next;
    bool is_last = false;
  };

  // `context` and `values` must outlive the pager. `start` is null for the first page.
  Pager(ScanContext& context, std::span<const std::string> values, const PagePosition* start);

  // Processes a response that has arrived, and requests the next page if none is buffered. With
  // `reads_ahead` it keeps a few pages buffered.
  void Poll(bool reads_ahead);

  std::deque<Fetched>& pages() { return pages_; }
  const std::deque<Fetched>& pages() const { return pages_; }
  // Set when no page follows the buffered ones: OK at the end of the list, or else the error.
  const std::optional<absl::Status>& end() const { return end_; }
  // Set if the API answered 404 for a key in the path. That counts as an empty list, so the error
  // is kept here and end() is OK.
  const absl::Status& not_found() const { return not_found_; }

 private:
  absl::Status Ask();
  absl::Status TakeResponse(Exchange& exchange);
  absl::Status TakeFailure(const Exchange& exchange);
  absl::Status TakePiece(Exchange& exchange);
  absl::Status TakePage(Page page, const Exchange& exchange);
  // Finds out from pages 0 and 1 which of them is the first.
  absl::Status TakeProbe(Page page, const Exchange& exchange);
  absl::Status ReleasePageZero();
  absl::StatusOr<Page> Parse(const Exchange& exchange, std::string_view json,
                             std::optional<size_t> lines) const;
  absl::Status WithRequest(const Exchange& exchange, const absl::Status& status) const;
  absl::Status Unusable(const Exchange& exchange, std::string_view problem) const;
  void NoteOverlap(const Page& page);
  void StartOver();

  ScanContext& context_;
  std::span<const std::string> values_;
  // The page to ask for next, or that has been asked for.
  PagePosition wanted_;
  std::shared_ptr<Exchange> exchange_;
  std::deque<Fetched> pages_;
  std::optional<absl::Status> end_;
  absl::Status not_found_;
  absl::flat_hash_set<uint64_t> seen_;
  // A hash of the last record so far.
  uint64_t last_record_ = 0;
  std::optional<StreamFramer> framer_;

  bool is_resumed_;
  bool is_probing_ = false;
  std::optional<std::pair<Page, Exchange>> page_zero_;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_PAGER_H_
