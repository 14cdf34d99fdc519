#ifndef APIMETA_CORE_STARLAKE_COMMON_ATTRIBUTES_H_
#define APIMETA_CORE_STARLAKE_COMMON_ATTRIBUTES_H_

#include <cstdint>
#include <string>

#include "apimeta/v1/starlake.pb.h"

namespace apimeta::starlake {

using Attributes = google::protobuf::RepeatedPtrField<v1::StarlakeAttribute>;

// How attributes are named. A "clean" name has only ASCII letters, digits and '_'.
enum class Renaming : uint8_t {
  // `name` is the clean name. The user's own extraction must rename the JSON keys to match.
  kOnExtract,
  // `name` is the document's name, and `rename` is the clean name.
  kOnLoad,
  // Used with no configuration: like kOnLoad, and all names are also made acceptable to Starlake.
  kAsSent,
};

inline const std::string& ColumnOf(const v1::StarlakeAttribute& attribute) {
  return attribute.rename().empty() ? attribute.name() : attribute.rename();
}

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_COMMON_ATTRIBUTES_H_
