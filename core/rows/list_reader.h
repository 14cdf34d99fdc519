#ifndef APIMETA_CORE_ROWS_LIST_READER_H_
#define APIMETA_CORE_ROWS_LIST_READER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/rows/pager.h"

namespace apimeta::rows {

// The result of asking for the next record.
enum class Step : uint8_t { kRecord, kWaiting, kDone };

// Gives the records of one list in order, and tracks the position from which it can be resumed.
class ListReader {
 public:
  // `context` must outlive this. `resume` is where an earlier call stood in the list, or null.
  ListReader(ScanContext& context, std::vector<std::string> values, const ScanPosition* resume);
  ListReader(const ListReader&) = delete;

  void Poll(bool reads_ahead) { pager_.Poll(reads_ahead); }
  absl::StatusOr<Step> Next(bool reads_ahead);
  // The record for which Next() last returned kRecord. It lives until Next() is called again.
  Record record() const { return pager_.pages().front().page.records[given_ - 1]; }

  // Sets the members of `position` that say how far this list has been read.
  void Save(ScanPosition& position) const;
  // The position just after the last record so far. Unlike Save() it stays in that record's page,
  // since records that are appended later may appear there.
  ScanPosition Tail() const;

  // A value for each of the plan's arguments.
  const std::vector<std::string>& values() const { return values_; }
  const absl::Status& not_found() const { return pager_.not_found(); }

 private:
  // Skips the records of `page` that an earlier call gave.
  absl::Status Skip(const Page& page);
  void SaveIn(const Pager::Fetched& fetched, ScanPosition& position) const;

  void SaveInPage(const Page& page, ScanPosition& position) const;

  ScanContext& context_;
  const std::vector<std::string> values_;
  Pager pager_;
  // How many records of the first buffered page have been given.
  size_t given_ = 0;
  // The list's position while `given_` is 0.
  ScanPosition before_;
  // Tail() as of the pages before the buffered ones.
  ScanPosition tail_;
  bool must_skip_;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_LIST_READER_H_
