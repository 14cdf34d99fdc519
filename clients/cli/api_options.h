#ifndef APIMETA_CLIENTS_CLI_API_OPTIONS_H_
#define APIMETA_CLIENTS_CLI_API_OPTIONS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/rows.pb.h"
#include "clients/cli/report.h"
#include "core/sql/apilytics/apilytics_access.h"

namespace apimeta::cli {

// The flags that say how to call an API.
struct ApiOptions {
  // The settings that flags give directly. They override those of a configuration file.
  v1::ApiAccess access;
  v1::OAuthClient oauth_client;
  // These four are paths of files.
  std::string token_file;
  std::string tls_ca;
  std::string tls_cert;
  std::string tls_key;
  // The tables that may be read by POST.
  std::vector<std::string> post_tables;
  bool shows_requests = false;
  bool requires_whole = false;
};

// Reads the files, the environment and the APIlytics file `config`, which may be empty.
absl::StatusOr<sql::ApilyticsAccess> ReadApiAccess(const ApiOptions& options,
                                                   const std::string& config, const Report& report);

// Adds the settings that depend on the table: whether it may be read by POST, and the token in
// $APIMETA_API_TOKEN_<SCHEME> for each of its security schemes.
void AddTableAccess(const ApiOptions& options, const v1::SqlTable& table, v1::ApiAccess& access);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_API_OPTIONS_H_
