#ifndef APIMETA_CLIENTS_CLI_OPTIONS_H_
#define APIMETA_CLIENTS_CLI_OPTIONS_H_

#include <string>
#include <vector>

#include "apimeta/v1/source.pb.h"
#include "core/base/limits.h"

namespace apimeta::cli {

enum ExitStatus { kDone = 0, kFailed = 1, kWrongUsage = 2 };

enum class Verbosity { kQuiet, kNormal, kVerbose };

// The flags that every subcommand has.
struct CommonOptions {
  // HOST:PORT. Empty runs the service in this process, under `limits`.
  std::string server;
  Limits limits;
  std::vector<v1::HttpHeader> headers;
  // Empty chooses a root for each SPEC.
  std::string root;
  bool allow_unresolved = false;
  Verbosity verbosity = Verbosity::kNormal;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_OPTIONS_H_
