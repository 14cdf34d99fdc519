#ifndef APIMETA_CLIENTS_CLI_API_FOLDER_H_
#define APIMETA_CLIENTS_CLI_API_FOLDER_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/cli/options.h"

namespace apimeta::cli {

// Whether a file of a folder may be an API: it is JSON or YAML, and neither hidden nor under
// node_modules. `relative` starts at the folder.
bool MayBeApi(const std::filesystem::path& relative);

// The files at any depth for which MayBeApi() is true, relative to `folder` and sorted.
absl::StatusOr<std::vector<std::string>> ListDocuments(const std::filesystem::path& folder);

// The options for the APIs of a folder, which may refer to any file in it.
CommonOptions WithRootAt(const std::filesystem::path& folder, CommonOptions options);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_API_FOLDER_H_
