#ifndef APIMETA_CLIENTS_CLI_CSV_FORMAT_H_
#define APIMETA_CLIENTS_CLI_CSV_FORMAT_H_

#include <memory>

#include "clients/cli/catalog_format.h"
#include "clients/cli/output.h"

namespace apimeta::cli {

// A row for each field, written a schema at a time, under one header.
std::unique_ptr<CatalogFormat> MakeCsvFormat(Output& output, bool share_classes);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_CSV_FORMAT_H_
