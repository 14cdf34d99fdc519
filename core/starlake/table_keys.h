#ifndef APIMETA_CORE_STARLAKE_TABLE_KEYS_H_
#define APIMETA_CORE_STARLAKE_TABLE_KEYS_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/starlake.pb.h"
#include "core/discovery/keys.h"
#include "core/resource/parents.h"
#include "core/starlake/attribute_writer.h"
#include "core/starlake/table_plan.h"

namespace apimeta::starlake {

// The primary and foreign keys of all domains' tables.
class TableKeys {
 public:
  // The `table` block of a table's existing file, or an empty node.
  using FileOf =
      absl::FunctionRef<absl::StatusOr<YamlNode>(std::string_view domain, std::string_view table)>;

  // These arguments and those of Find() must outlive this object.
  TableKeys(const v1::StarlakeOptions& options, AttributeWriter& writer)
      : options_(options), writer_(writer) {}

  // `plans` has the tables of each of `domains`.
  absl::Status Find(std::span<const DomainCandidates> domains,
                    std::span<const std::vector<PlannedTable>> plans, Api& api, FileOf file_of);

  // Marks the attributes that are primary or foreign keys. With the option `records`, it first adds
  // attributes for the path parameters that identify the parent.
  void Mark(const PlannedTable& planned, v1::StarlakeTable& table, Diagnostics& diagnostics) const;

 private:
  // A column that foreign keys may lead to.
  struct Target {
    // "<domain>.<table>.<column>".
    std::string name;
    std::string type;
  };
  // Keyed by the field's name in the document.
  using Targets = absl::flat_hash_map<std::string, Target>;

  absl::StatusOr<Targets> TargetsOf(std::string_view domain, const PlannedTable& table,
                                    FileOf file_of) const;

  const v1::StarlakeOptions& options_;
  AttributeWriter& writer_;
  std::vector<Entity> entities_;
  // Only with the option `records`.
  std::optional<Parents> parents_;
  absl::flat_hash_map<const PlannedTable*, size_t> indexes_;
  std::vector<discovery::Reference> references_;
  // For each reference, the target of each of its fields. The name is empty if the parent table has
  // no such column.
  std::vector<std::vector<Target>> targets_;
};

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_TABLE_KEYS_H_
