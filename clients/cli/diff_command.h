#ifndef APIMETA_CLIENTS_CLI_DIFF_COMMAND_H_
#define APIMETA_CLIENTS_CLI_DIFF_COMMAND_H_

#include <string>
#include <vector>

#include "apimeta/v1/diff.pb.h"
#include "clients/cli/options.h"

namespace apimeta::cli {

// The arguments of `apimeta diff`.
struct DiffCommand {
  std::string old_spec;
  std::string new_spec;
  // "text", "markdown", "jsonl" or "waivers".
  std::string format = "text";
  // Each is "breaking", "pii" or "any".
  std::vector<std::string> fail_on;
  std::string rules_file;
  std::string waivers_file;
  // If OLD is left out or does not exist, it counts as an empty API.
  bool empty_baseline = false;
  v1::DiffOptions options;
};

ExitStatus RunDiff(const DiffCommand& command, const CommonOptions& common);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_DIFF_COMMAND_H_
