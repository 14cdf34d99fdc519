#ifndef APIMETA_CLIENTS_CLI_TABLE_TEXT_H_
#define APIMETA_CLIENTS_CLI_TABLE_TEXT_H_

#include <string>
#include <vector>

#include "apimeta/v1/sql.pb.h"
#include "clients/cli/output.h"

namespace apimeta::cli {

// How a table is read and written, a line each, safe for a terminal.
std::vector<std::string> DescribeAccess(const v1::SqlTable& table);

// The table for reading, with its suggestions. `with_evidence` adds their grounds.
void WriteTableText(const v1::SqlTable& table, bool with_evidence, Output& output);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_TABLE_TEXT_H_
