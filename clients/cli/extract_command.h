#ifndef APIMETA_CLIENTS_CLI_EXTRACT_COMMAND_H_
#define APIMETA_CLIENTS_CLI_EXTRACT_COMMAND_H_

#include <string>
#include <vector>

#include "clients/cli/api_options.h"
#include "clients/cli/corrections_file.h"
#include "clients/cli/starlake_command.h"

namespace apimeta::cli {

// The arguments of `apimeta extract-data`.
struct ExtractCommand {
  // The Starlake tables to extract for. Its `output_dir` is the folder of their definitions.
  StarlakeCommand definitions;
  CorrectionFlags corrections;
  ApiOptions api;
  // Each "table" or "domain/table". Empty for all.
  std::vector<std::string> tables;
  // Empty for the project's datasets/incoming.
  std::string output_dir;
  // The path of the file of checkpoints, or empty.
  std::string state;
};

ExitStatus RunExtract(const ExtractCommand& command, const CommonOptions& common);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_EXTRACT_COMMAND_H_
