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
  // "text", "markdown" or "jsonl".
  std::string format = "text";
  // Of "breaking", "pii" and "any".
  std::vector<std::string> fail_on;
  std::string rules_file;
  v1::DiffOptions options;
};

ExitStatus RunDiff(const DiffCommand& command, const CommonOptions& common);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_DIFF_COMMAND_H_
