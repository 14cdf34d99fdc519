#ifndef APIMETA_CORE_STARLAKE_MERGE_DIRECTIVES_H_
#define APIMETA_CORE_STARLAKE_MERGE_DIRECTIVES_H_

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/starlake/yaml/yaml_node.h"

namespace apimeta::starlake {

// Directives are comments of the form "# apimeta: ...", since Starlake knows no key for them.

// Whether the comment "# apimeta: pin" is above the attribute or on one of its own lines.
bool IsPinned(const YamlNode& attribute);

// For each API path, the JSON Pointer to its records. "/" is the whole response.
using RecordPointers = std::map<std::string, std::string, std::less<>>;

// The directives that apply to a whole file, wherever in it they are written.
struct Directives {
  // "# apimeta: omit address.zip".
  std::set<std::string, std::less<>> omitted;
  // "# apimeta: records of /users at /data".
  RecordPointers records;
  // Directives that were not recognised.
  std::vector<std::string> unknown;
};

Directives DirectivesOf(const YamlFile& file);

// The same without reading the file as YAML, from the comments that have lines of their own.
Directives DirectivesInLines(std::string_view text);

// Adds the directives of `wanted` that the file lacks, at its top.
void AddDirectives(const Directives& wanted, YamlFile& file);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_MERGE_DIRECTIVES_H_
