#ifndef APIMETA_CORE_INVENTORY_FORMATS_DATAHUB_FIELDS_H_
#define APIMETA_CORE_INVENTORY_FORMATS_DATAHUB_FIELDS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/inventory/formats/field_tree.h"

namespace apimeta::inventory {

// The tags of personal data: "PII", and "PII.EMAIL" and so on. Empty if `classifications` is.
std::vector<std::string> PiiTags(const std::vector<std::string_view>& classifications);
// `text`, escaped for use as a part of a URN.
std::string UrnPart(std::string_view text);
// A GlobalTags record. Empty for no tags.
std::string GlobalTags(const std::vector<std::string>& tags);

// The `fields` of a schemaMetadata aspect, with the paths that DataHub gives a JSON Schema.
class DataHubFields {
 public:
  // `tree` has the fields of the record in `body`. `key` names the fields of the primary key.
  DataHubFields(const Type& body, const FieldTree& tree, const std::vector<std::string>& key);

  const std::vector<std::string>& jsons() const { return jsons_; }
  const absl::flat_hash_set<std::string>& tags() const { return tags_; }
  const absl::flat_hash_map<std::string, std::string>& paths() const { return paths_; }
  // The path of a field whose names are joined by '.'. Empty if the tree lacks it.
  std::string PathOf(std::string_view dotted) const;

 private:
  // Adds a field for each level of arrays and maps in `type`, and returns the innermost path.
  std::string AddElements(std::string path, const Type& type, const FieldTree::Pii* pii);
  void AddFields(const std::string& outer, std::string_view prefix,
                 std::span<const FieldTree::Node> nodes);

  const FieldTree& tree_;
  const std::vector<std::string>& key_;
  std::vector<std::string> jsons_;
  absl::flat_hash_set<std::string> tags_;
  absl::flat_hash_map<std::string, std::string> paths_;
};

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_FORMATS_DATAHUB_FIELDS_H_
