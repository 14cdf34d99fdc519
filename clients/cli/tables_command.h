#ifndef APIMETA_CLIENTS_CLI_TABLES_COMMAND_H_
#define APIMETA_CLIENTS_CLI_TABLES_COMMAND_H_

#include <string>

#include "apimeta/v1/sql.pb.h"
#include "clients/cli/options.h"

namespace apimeta::cli {

// The arguments of `apimeta tables`.
struct TablesCommand {
  // Empty for the document that the configuration names.
  std::string spec;
  std::string config;
  // "table", "jsonl" or "ddl".
  std::string format = "table";
  v1::SqlOptions options;
};

ExitStatus RunTables(const TablesCommand& command, const CommonOptions& common);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_TABLES_COMMAND_H_
