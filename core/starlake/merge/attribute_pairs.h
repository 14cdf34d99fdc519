#ifndef APIMETA_CORE_STARLAKE_MERGE_ATTRIBUTE_PAIRS_H_
#define APIMETA_CORE_STARLAKE_MERGE_ATTRIBUTE_PAIRS_H_

#include <span>
#include <string_view>
#include <vector>

#include "core/starlake/common/attributes.h"
#include "core/starlake/yaml/yaml_node.h"

namespace apimeta::starlake {

// For each wanted attribute, the existing attribute with the same name, else with another spelling
// of it, else null. An unpaired attribute whose column name is taken gets a numeric suffix.
std::vector<YamlNode*> PairAttributes(Attributes& wanted, std::span<YamlNode> existing,
                                      Renaming renaming);

// The name of the column of an attribute in a file.
std::string_view ColumnOf(const YamlNode& attribute);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_MERGE_ATTRIBUTE_PAIRS_H_
