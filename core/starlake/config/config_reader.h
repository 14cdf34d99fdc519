#ifndef APIMETA_CORE_STARLAKE_CONFIG_CONFIG_READER_H_
#define APIMETA_CORE_STARLAKE_CONFIG_CONFIG_READER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "apimeta/v1/starlake_config.pb.h"
#include "core/starlake/common/variables.h"

namespace apimeta::starlake {

// Parses a Starlake extraction file. An error message starts with `name`, and gives the key and its
// line. If `variables` is null, variables such as `{{name}}` stay as they are.
absl::StatusOr<v1::StarlakeConfig> ReadConfig(std::string_view text, std::string_view name,
                                              const VariableLookup& variables = nullptr);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_CONFIG_CONFIG_READER_H_
