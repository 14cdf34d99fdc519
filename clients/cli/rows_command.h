#ifndef APIMETA_CLIENTS_CLI_ROWS_COMMAND_H_
#define APIMETA_CLIENTS_CLI_ROWS_COMMAND_H_

#include <optional>
#include <string>
#include <string_view>

#include "apimeta/v1/rows.pb.h"
#include "clients/cli/api_options.h"
#include "clients/cli/options.h"
#include "clients/cli/table_choice.h"

namespace apimeta::cli {

// The arguments of `apimeta rows`.
struct RowsCommand {
  TableChoice choice;
  ApiOptions api;
  std::string table;
  // The path of the file of checkpoints, or empty.
  std::string state;
  // Has only the columns, predicates, limit and form.
  v1::ReadRowsRequest request;
};

// Reads "COLUMN>=VALUE" or "COLUMN in A,B". Nothing if it is neither.
std::optional<v1::Predicate> ParsePredicate(std::string_view text);

ExitStatus RunRows(const RowsCommand& command, const CommonOptions& common);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_ROWS_COMMAND_H_
