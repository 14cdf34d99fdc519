#ifndef APIMETA_CLIENTS_CLI_OPTIONS_H_
#define APIMETA_CLIENTS_CLI_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "apimeta/v1/source.pb.h"
#include "core/base/limits.h"

namespace apimeta::cli {

enum ExitStatus { kDone = 0, kFailed = 1, kWrongUsage = 2, kGateMet = 3 };

enum class Verbosity { kQuiet, kNormal, kVerbose };

// How to reach --server. Certificates, keys and the token are named by their files.
struct ConnectionOptions {
  bool tls = false;
  std::string tls_ca;
  std::string tls_cert;
  std::string tls_key;
  std::string tls_server_name;
  std::string token_file;
  bool allow_plaintext_token = false;
  std::optional<int> retries;
};

// The flags that every subcommand has.
struct CommonOptions {
  // HOST:PORT. Empty runs the service in this process, under `limits`.
  std::string server;
  ConnectionOptions connection;
  std::optional<int> deadline_seconds;
  Limits limits;
  // The memory that a job in this process may use. The default is derived from `limits`.
  std::optional<int64_t> max_memory_bytes;
  std::vector<v1::HttpHeader> headers;
  // The folder whose files a `$ref` may read. If it is empty, one is chosen for each SPEC.
  std::string root;
  bool allow_unresolved = false;
  bool strict = false;
  Verbosity verbosity = Verbosity::kNormal;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_OPTIONS_H_
