#ifndef APIMETA_CORE_STARLAKE_TABLE_READS_H_
#define APIMETA_CORE_STARLAKE_TABLE_READS_H_

#include "apimeta/v1/starlake.pb.h"
#include "core/output/read_planner.h"
#include "core/starlake/table_plan.h"
#include "core/starlake/yaml/yaml_node.h"

namespace apimeta::starlake {

// Adds the table's `reads`, the plans for fetching its rows from the API. Its attributes must be
// final. `file` is the `table` block of its existing file, or an empty node.
void AddReads(const PlannedTable& planned, const ReadPlanner& planner, const YamlNode& file,
              v1::StarlakeTable& table);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_TABLE_READS_H_
