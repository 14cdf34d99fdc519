#ifndef APIMETA_CORE_ROWS_SCAN_H_
#define APIMETA_CORE_ROWS_SCAN_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/rows/increment.h"
#include "core/rows/list_reader.h"
#include "core/rows/row.h"
#include "core/rows/scan_context.h"

namespace apimeta::rows {

// Reads one table: a list for each combination of the predicates' values and each row of the
// parent. Several lists are fetched at a time, and their records are given in order.
class Scan {
 public:
  // What a scan and those of its ancestors share. It outlives them.
  struct Setting {
    const v1::ReadRowsRequest& request;
    ApiSession& session;
    Findings& findings;
  };

  // `table` must outlive the scan.
  static absl::StatusOr<std::unique_ptr<Scan>> Open(const v1::SqlTable& table,
                                                    std::span<const v1::Predicate> predicates,
                                                    const ScanPosition& start, Setting setting,
                                                    bool is_parent = false);

  // Call it before the first Poll(). `increment` must outlive the scan.
  void SetIncrement(Increment& increment) { increment_ = &increment; }

  // Takes the responses that have come, and makes the requests that there is room for.
  void Poll();
  absl::StatusOr<Step> Next();
  // The record for which Next() last returned kRecord.
  const Value& record() const { return *lists_.front().reader->record().value; }
  uint64_t HashOfOpenList() const;
  // Whether that record's list was requested with the time bound of an incremental read.
  bool is_bounded() const { return lists_.front().is_bounded; }
  // Gives `take` the rows of the last kRecord that meet the predicates, until it returns false.
  void ForEachRow(absl::FunctionRef<bool(const Row&)> take);

  // The position just after record().
  ScanPosition Position() const;
  // As ListReader::Tail(), for a scan of one list.
  ScanPosition Tail() const { return lists_.empty() ? tail_ : lists_.front().reader->Tail(); }
  bool is_one_list() const { return !parent_ && context_.plan.combinations == 1; }

 private:
  struct OpenList {
    // The list's position, without the members that ListReader::Save() sets.
    ScanPosition place;
    std::unique_ptr<ListReader> reader;
    GivenValues given;
    std::vector<Condition> own_conditions;
    bool is_bounded = true;
  };

  Scan(ScanContext context, const ScanPosition& start, const v1::ReadRowsRequest& request,
       bool is_parent);

  void OpenLists();
  // Moves `upcoming_` to the next rows of the parent. kRecord means that there are some.
  absl::StatusOr<Step> NextParents();
  void TakeParentRow(const Row& row);
  absl::Status OpenUpcoming(const ScanPosition* resume);
  void CloseList();
  bool IsInShare(uint64_t key) const {
    return share_.count() == 0 || std::cmp_equal(key % share_.count(), share_.index());
  }
  absl::Status Finish() const;

  ScanContext context_;
  Row row_;
  std::unique_ptr<Scan> parent_;
  Increment* increment_ = nullptr;
  const bool reads_ahead_;
  const v1::KeyShare share_;
  const std::vector<std::string> rows_steps_;
  const size_t most_lists_;
  size_t room_for_lists_;

  // The next list to open, if `has_upcoming_`. It is `start` until that has been opened.
  ScanPosition upcoming_;
  bool has_upcoming_;
  bool resumes_;
  // The parent's values for the next list. In a batch join, the keys of several parent rows.
  std::vector<std::string> gathered_;
  int64_t parents_without_key_ = 0;
  // Set when no list follows those that are open.
  std::optional<absl::Status> end_;

  std::deque<OpenList> lists_;
  // Where the scan stands while no list is open.
  ScanPosition closed_;
  ScanPosition tail_;
  absl::Status first_not_found_;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_SCAN_H_
