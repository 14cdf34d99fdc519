#ifndef APIMETA_CLIENTS_CLI_CREDENTIALS_H_
#define APIMETA_CLIENTS_CLI_CREDENTIALS_H_

#include <string>

#include "absl/status/statusor.h"
#include "clients/cli/options.h"
#include "clients/cpp/connection.h"

namespace apimeta::cli {

// The text of the file, or "" if `path` is empty. An empty file is an error, since it would look as
// if no file had been given.
absl::StatusOr<std::string> ReadPem(const std::string& path);

// The token in the file or, if `path` is empty, in the environment variable `variable_name`.
absl::StatusOr<std::string> ReadToken(const std::string& path, const char* variable_name);

// Reads the files that the flags name, and APIMETA_TOKEN. An error names the flag to fix.
// Client::Connect() checks the certificates and the key, and its errors name their files.
absl::StatusOr<Connection> ReadConnection(const std::string& address,
                                          const ConnectionOptions& options);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_CREDENTIALS_H_
