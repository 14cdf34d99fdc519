#ifndef APIMETA_CLIENTS_CLI_TABLE_DDL_H_
#define APIMETA_CLIENTS_CLI_TABLE_DDL_H_

#include "apimeta/v1/sql.pb.h"
#include "clients/cli/output.h"

namespace apimeta::cli {

// A CREATE TABLE in the profile's dialect. Each statement ends with ';' at the end of a line, and
// no other line does.
void WriteTableDdl(const v1::SqlTable& table, v1::SqlProfile profile, Output& output);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_TABLE_DDL_H_
