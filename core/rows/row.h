#ifndef APIMETA_CORE_ROWS_ROW_H_
#define APIMETA_CORE_ROWS_ROW_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "apimeta/v1/sql.pb.h"
#include "core/document/value.h"
#include "core/rows/condition.h"
#include "core/rows/findings.h"
#include "core/rows/key_index.h"

namespace apimeta::rows {

// For each column: the value that was sent to the API as its parameter, or null.
using GivenValues = std::vector<const std::string*>;

// A record, and the response that it is in.
struct Record {
  const Value* value = nullptr;
  const Value* response = nullptr;
};

// The values of a table's columns in one row. It points into the record and the given values.
class Row {
 public:
  // `table` must outlive the row. Without `findings`, nothing is counted.
  Row(const v1::SqlTable& table, Findings* findings);

  // False if the record is not an object, and so gives no row. For an exploded table, `element` is
  // the array element of this row, and may be null.
  bool Load(Record record, const Value* element, const GivenValues& given);

  const Value& record() const { return *record_.value; }
  // The response's value for a column, or null.
  const Value* value(int column) const { return values_[column]; }
  // The column's value if the response has none: the parameter that was sent, or the record's key
  // in a map of records.
  std::optional<std::string_view> StandIn(int column) const;
  // value() as text, or StandIn() if that is null.
  std::optional<std::string> TextOf(int column) const;

  bool Meets(std::span<const Condition> conditions) const;

 private:
  // A place in a record that is a column's source, or on the way to one.
  struct Place {
    std::string key;
    std::string field;
    std::vector<int> columns;
    bool is_required = false;
    std::vector<Place> inner;
    KeyIndex index;
    int required_inner = 0;
  };

  void AddColumn(int column);
  void Pick(Place& place, const Value& value);
  void Count(v1::DifferenceKind kind, std::string_view field) const;

  const v1::SqlTable& table_;
  Findings* findings_;
  Place root_;
  std::vector<int> envelope_columns_;
  const Place* exploded_ = nullptr;

  Record record_;
  const Value* element_ = nullptr;
  const GivenValues* given_ = nullptr;
  std::vector<const Value*> values_;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_ROW_H_
