#ifndef APIMETA_CORE_STARLAKE_MERGE_TABLE_MERGER_H_
#define APIMETA_CORE_STARLAKE_MERGE_TABLE_MERGER_H_

#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/starlake.pb.h"
#include "core/model/diagnostics.h"
#include "core/model/type.h"
#include "core/starlake/common/attributes.h"
#include "core/starlake/yaml/yaml_node.h"

namespace apimeta::starlake {

struct MergeOptions {
  Renaming renaming = Renaming::kAsSent;
  bool repair = false;
  bool records = false;
  // The request sets `unfold` options, so an existing variant that they expand becomes a struct.
  bool opens_variants = false;
};

// What a merge needs to know beside the table.
struct TableOrigin {
  const Object* record = nullptr;
  // The fields that lead from a response to the record.
  std::span<const Field* const> way;
  // A table of the domain whose name starts with this one's, if there is any.
  std::string_view longer_name;
  // Set by a repair that has moved the file: the name that the table had.
  std::string_view previous_name;
  // Whether the table is to keep only the latest version of each record.
  bool keeps_latest = false;
  // The field that tells which version that is, if there is one.
  const Field* change_time = nullptr;
};

// Brings a table's file up to date, and returns the edits, or none if nothing changed. An empty
// `file` is filled as a new one. The attributes of `table` take the names that the file uses.
absl::StatusOr<std::vector<v1::StarlakeEdit>> MergeTable(v1::StarlakeTable& table,
                                                         const TableOrigin& origin, YamlFile& file,
                                                         std::string_view path,
                                                         const MergeOptions& options,
                                                         Diagnostics& diagnostics);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_MERGE_TABLE_MERGER_H_
