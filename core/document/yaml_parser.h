#ifndef APIMETA_CORE_DOCUMENT_YAML_PARSER_H_
#define APIMETA_CORE_DOCUMENT_YAML_PARSER_H_

#include <string_view>

#include "absl/status/status.h"
#include "core/document/tree_builder.h"

namespace apimeta {

// Parses one YAML document, by the core schema of YAML 1.2 and with merge keys. Keys are strings
// as written, and aliases become copies. An empty text gives null. `text` is not kept.
absl::Status ParseYaml(std::string_view text, TreeBuilder& tree);

}  // namespace apimeta

#endif  // APIMETA_CORE_DOCUMENT_YAML_PARSER_H_
