#ifndef APIMETA_CLIENTS_CLI_STARLAKE_COMMAND_H_
#define APIMETA_CLIENTS_CLI_STARLAKE_COMMAND_H_

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "apimeta/v1/job.pb.h"
#include "apimeta/v1/starlake.pb.h"
#include "clients/cli/options.h"

namespace apimeta::cli {

// The arguments of `apimeta starlake`. An empty `spec` or `output_dir` is taken from the project.
struct StarlakeCommand {
  std::string spec;
  std::string config;
  std::string output_dir;
  std::string rules_file;
  bool dry_run = false;
  bool check = false;
  v1::StarlakeOptions options;
};

// The arguments, with their defaults filled in from the project.
struct StarlakeTask {
  std::string spec;
  // The folder of the table files, and the folder where Starlake looks for data.
  std::filesystem::path folder;
  std::filesystem::path incoming_folder;
  // Has the existing table files, but no `source` yet.
  v1::JobRequest request;
};

absl::StatusOr<StarlakeTask> PrepareStarlake(const StarlakeCommand& command);

ExitStatus RunStarlake(const StarlakeCommand& command, const CommonOptions& common);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_STARLAKE_COMMAND_H_
