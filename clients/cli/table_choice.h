#ifndef APIMETA_CLIENTS_CLI_TABLE_CHOICE_H_
#define APIMETA_CLIENTS_CLI_TABLE_CHOICE_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "apimeta/v1/sql.pb.h"
#include "clients/cli/corrections_file.h"

namespace apimeta::cli {

// The arguments that say which tables an API has.
struct TableChoice {
  // Empty for the document that the configuration names.
  std::string spec;
  // The path of an APIlytics file, or empty.
  std::string config;
  CorrectionFlags corrections;
  v1::SqlOptions options;
};

std::optional<std::string> FromEnvironment(const std::string& name);

// Reads the files, and gives `request` only what affects the tables. Returns the document to use.
absl::StatusOr<std::string> PrepareTables(const TableChoice& choice,
                                          v1::ExtractSqlTablesRequest& request);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_TABLE_CHOICE_H_
