#ifndef APIMETA_CLIENTS_CLI_TEXT_FILE_H_
#define APIMETA_CLIENTS_CLI_TEXT_FILE_H_

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"

namespace apimeta::cli {

// The bytes of a file. An error names it.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_TEXT_FILE_H_
