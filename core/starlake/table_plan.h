#ifndef APIMETA_CORE_STARLAKE_TABLE_PLAN_H_
#define APIMETA_CORE_STARLAKE_TABLE_PLAN_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/model/diagnostics.h"
#include "core/starlake/attribute_writer.h"
#include "core/starlake/candidates.h"
#include "core/starlake/yaml/yaml_node.h"

namespace apimeta::starlake {

struct PlannedTable {
  std::string name;
  // These all have the same fields and types. The table is generated from the first.
  std::vector<const Candidate*> candidates;
  // The candidate whose path has the fewest parameters.
  const Candidate* plainest = nullptr;
};

// The `table` block of the existing file of a table, or an empty node.
using ExistingTable = absl::FunctionRef<absl::StatusOr<YamlNode>(std::string_view name)>;

// The name that a table takes, given its clean one.
using FinalName = absl::FunctionRef<std::string(const std::string& clean)>;

// Whether one path is a list and the other an item of that list, as /pets and /pets/{id} are.
bool AreListAndItem(const Candidate& a, const Candidate& b);

// Groups a domain's candidates into tables with unique names. The candidates must outlive the
// result.
absl::StatusOr<std::vector<PlannedTable>> PlanTables(const DomainCandidates& domain,
                                                     AttributeWriter& writer,
                                                     ExistingTable existing, FinalName final_name,
                                                     Diagnostics& diagnostics);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_TABLE_PLAN_H_
