#ifndef APIMETA_CORE_ROWS_INCREMENT_H_
#define APIMETA_CORE_ROWS_INCREMENT_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/rows.pb.h"
#include "core/document/value.h"
#include "core/rows/findings.h"
#include "core/rows/position.pb.h"

namespace apimeta::rows {

// Makes a read give only what is new since a checkpoint, and makes the next checkpoint.
//
// The next checkpoint is the latest time in any record, but no later than the start of the read.
// Otherwise it could skip a record that changed after its page was read. The next read gets the
// records at or after that time again, so the checkpoint also holds their hashes, to drop them.
class Increment {
 public:
  // Adds the checkpoint's time to `request`, as a parameter to send (the "bound"). `progress` comes
  // from the request's position.
  static absl::StatusOr<Increment> Start(v1::ReadRowsRequest& request,
                                         const IncrementPosition& progress, Findings& findings);

  // Where the scan starts, if the request has no position.
  const ScanPosition& start() const { return from_.tail(); }
  bool is_by_position() const { return is_by_position_; }

  // Takes note of a record, and returns whether it is new. `list` is the hash of its list, and
  // `is_bounded` says that the bound was sent for that list. The read began at `start_micros`, by
  // the API's clock.
  bool Admits(const Value& record, uint64_t list, bool is_bounded, int64_t start_micros,
              Findings& findings);
  // Whether to send the bound for this parent's list. False for a parent that the last read did not
  // see: all its rows are new to the caller, however old they are.
  bool Bounds(uint64_t parent) const { return parents_.contains(parent); }
  const std::string& bound() const { return bound_; }
  void NoteWholeList(uint64_t parent);
  void Doubt() { progress_.set_is_doubted(true); }
  // `tail` is the position just after the last record so far.
  void SetTail(ScanPosition tail) { *progress_.mutable_tail() = std::move(tail); }

  IncrementPosition Progress() const;
  // For a read that has come to the end of its table.
  std::string NextCheckpoint(Findings& findings) const;

 private:
  std::optional<int64_t> NextSince() const;

  bool is_by_position_ = false;
  // The JSON Pointer to a record's time. Empty unless the checkpoint is a time.
  std::string time_path_;
  SavedCheckpoint from_;
  absl::flat_hash_set<uint64_t> seen_;
  absl::flat_hash_set<uint64_t> parents_;
  // The name of the parameter that carries the bound, or empty.
  std::string bound_;
  bool counts_records_ = false;
  IncrementPosition progress_;
  // The time and the hash of each record that the next read may get again.
  std::set<std::pair<int64_t, uint64_t>> recent_;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_INCREMENT_H_
