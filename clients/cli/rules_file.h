#ifndef APIMETA_CLIENTS_CLI_RULES_FILE_H_
#define APIMETA_CLIENTS_CLI_RULES_FILE_H_

#include <string>

#include "absl/status/status.h"
#include "apimeta/v1/discovery.pb.h"

namespace apimeta::cli {

// Adds the DiscoveryOptions of a YAML or JSON file. An empty path adds nothing.
absl::Status ReadRulesFile(const std::string& path, v1::DiscoveryOptions& options);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_RULES_FILE_H_
