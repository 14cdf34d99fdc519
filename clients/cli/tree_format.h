#ifndef APIMETA_CLIENTS_CLI_TREE_FORMAT_H_
#define APIMETA_CLIENTS_CLI_TREE_FORMAT_H_

#include <memory>

#include "clients/cli/catalog_format.h"
#include "clients/cli/output.h"

namespace apimeta::cli {

// A tree for people: each schema's datasets with their fields, and then its other classes.
std::unique_ptr<CatalogFormat> MakeTreeFormat(Output& output, bool share_classes);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_TREE_FORMAT_H_
