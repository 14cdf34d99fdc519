#ifndef APIMETA_CORE_ROWS_CONDITION_H_
#define APIMETA_CORE_ROWS_CONDITION_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/rows.pb.h"

namespace apimeta::rows {

// A predicate whose values have been parsed as the type of its column.
class Condition {
 public:
  // Fails if the column is a list, a struct or a map, or if a value is not of the column's type.
  static absl::StatusOr<Condition> Of(const v1::Predicate& predicate, const v1::SqlTable& table,
                                      int column);

  int column() const { return column_; }
  // A value that does not fit the column's type counts as null, as it does in the row.
  bool HoldsFor(std::string_view text) const;
  bool holds_for_null() const { return or_null_; }

 private:
  // Numbers, times and booleans are compared by `first`, and strings by `second`.
  using Key = std::pair<long double, std::string>;

  std::optional<Key> KeyOf(std::string_view text) const;

  int column_ = 0;
  bool or_null_ = false;
  v1::ValueKind kind_ = v1::VALUE_KIND_UNSPECIFIED;
  v1::Comparison comparison_ = v1::COMPARISON_EQ;
  // Sorted.
  std::vector<Key> keys_;
};

inline bool IsEquality(const v1::Predicate& predicate) {
  return predicate.comparison() <= v1::COMPARISON_EQ;
}

// A hash that is the same in every process and release.
uint64_t HashOf(const v1::Predicate& predicate, uint64_t seed);

// The index of the column of this name, ignoring case. The error suggests similar names.
absl::StatusOr<int> FindColumn(const v1::SqlTable& table, std::string_view name);

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_CONDITION_H_
