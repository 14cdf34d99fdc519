#ifndef APIMETA_CORE_STARLAKE_YAML_YAML_READER_H_
#define APIMETA_CORE_STARLAKE_YAML_YAML_READER_H_

#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/starlake/yaml/yaml_node.h"

namespace apimeta::starlake {

// Reads a file of the output folder, with its aliases expanded. `path` names it in an error.
absl::StatusOr<YamlFile> ReadYaml(std::string_view text, std::string_view path);

// Checks that a rewrite has damaged nothing: `text`, which was written from `root`, must parse back
// to the same values.
absl::Status CheckReadsBack(std::string_view text, const YamlNode& root, std::string_view path);

// The error for a file that cannot be merged with.
absl::Status UnreadableFile(std::string_view path, int line, std::string_view problem);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_YAML_YAML_READER_H_
