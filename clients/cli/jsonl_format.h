#ifndef APIMETA_CLIENTS_CLI_JSONL_FORMAT_H_
#define APIMETA_CLIENTS_CLI_JSONL_FORMAT_H_

#include <memory>

#include "clients/cli/catalog_format.h"
#include "clients/cli/output.h"

namespace apimeta::cli {

// Every record of the stream as a line of JSON, written as it arrives.
std::unique_ptr<CatalogFormat> MakeJsonlFormat(Output& output);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_JSONL_FORMAT_H_
