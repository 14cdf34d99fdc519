#ifndef APIMETA_CORE_STARLAKE_LIKENESS_H_
#define APIMETA_CORE_STARLAKE_LIKENESS_H_

#include "apimeta/v1/starlake.pb.h"
#include "core/starlake/yaml_node.h"

namespace apimeta::starlake {

// How much of their names and types, at all levels, some attributes share with those of a table
// in a file: from 0 to 1.
double Likeness(const google::protobuf::RepeatedPtrField<v1::StarlakeAttribute>& attributes,
                const YamlNode& table);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_LIKENESS_H_
