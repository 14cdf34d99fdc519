#ifndef APIMETA_CORE_SQL_TRINO_TRINO_TYPES_H_
#define APIMETA_CORE_SQL_TRINO_TRINO_TYPES_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "apimeta/v1/plan.pb.h"
#include "core/model/type.h"
#include "core/output/unfolding.h"

namespace apimeta::sql {

// The connector's name for a path, a field or a parameter. It may be empty.
std::string TrinoIdentifier(std::string_view text);

struct TrinoType {
  std::string shown;
  // With the names of rows' fields in quotes.
  std::string quoted;
  // Set for a column of a table with a plan.
  std::shared_ptr<const v1::ValueType> value_type;
};

// Writes types. It remembers the names of each row's fields, so the records must outlive it.
class TrinoTypeWriter {
 public:
  TrinoType TypeOf(const Unfolding& tree, const Unfolding::Node& node);

 private:
  // For each field, the text before its type: "row(id " for the first, ", name " for a later one.
  const std::vector<TrinoType>& LabelsOf(const Object& row);
  void AppendType(const Unfolding& tree, const Unfolding::Node& node, TrinoType& out);

  absl::node_hash_map<const Object*, std::vector<TrinoType>> labels_;
};

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_TRINO_TRINO_TYPES_H_
