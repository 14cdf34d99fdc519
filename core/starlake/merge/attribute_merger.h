#ifndef APIMETA_CORE_STARLAKE_MERGE_ATTRIBUTE_MERGER_H_
#define APIMETA_CORE_STARLAKE_MERGE_ATTRIBUTE_MERGER_H_

#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/model/type.h"
#include "core/starlake/common/attributes.h"
#include "core/starlake/merge/file_editor.h"
#include "core/starlake/yaml/yaml_node.h"

namespace apimeta::starlake {

// Brings the attributes of a table's file up to date with those that the document gives.
class AttributeMerger {
 public:
  // With `opens_variants`, a variant whose fields the document describes becomes a struct.
  AttributeMerger(FileEditor& editor, Renaming renaming, bool opens_variants)
      : editor_(editor), renaming_(renaming), opens_variants_(opens_variants) {}

  // Merges `wanted`, the attributes generated from `record`, into `holder`. That is the `table`
  // block, or the struct attribute whose dotted path is `parent`. Each of `wanted` then has the
  // name that the file uses for it.
  absl::Status Merge(Attributes& wanted, const Object* record, YamlNode& holder,
                     const std::string& parent);

  // The columns whose names a repair has had to change, by their old names.
  const absl::flat_hash_map<std::string, std::string>& renamed() const { return renamed_; }

 private:
  void MergeName(v1::StarlakeAttribute& wanted, YamlNode& node, std::string_view attribute);
  // `type` is null for an attribute that is new, or is no field of the record.
  absl::Status MergeKeys(v1::StarlakeAttribute& wanted, const Type* type, YamlNode& node,
                         const std::string& attribute);
  bool KeepsType(const v1::StarlakeAttribute& wanted, const Type& type, const YamlNode& node,
                 std::string_view attribute);
  bool KeepsStruct(const v1::StarlakeAttribute& wanted, const Type& type, const YamlNode& node,
                   std::string_view attribute);
  void MergeRequired(const v1::StarlakeAttribute& wanted, YamlNode& node,
                     std::string_view attribute);
  void MergeForeignKey(const v1::StarlakeAttribute& wanted, YamlNode& node,
                       std::string_view attribute);
  absl::Status Add(v1::StarlakeAttribute& wanted, YamlNode& node, std::string_view prefix);
  // Handles an attribute of the file that the document lacks, and returns whether it stays.
  absl::StatusOr<bool> KeepOrRemove(YamlNode& node, std::string_view prefix);

  FileEditor& editor_;
  Renaming renaming_;
  bool opens_variants_;
  absl::flat_hash_map<std::string, std::string> renamed_;
};

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_MERGE_ATTRIBUTE_MERGER_H_
