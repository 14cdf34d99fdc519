#ifndef APIMETA_CLIENTS_CLI_MERMAID_FORMAT_H_
#define APIMETA_CLIENTS_CLI_MERMAID_FORMAT_H_

#include <memory>

#include "clients/cli/catalog_format.h"
#include "clients/cli/output.h"

namespace apimeta::cli {

// One Mermaid erDiagram with an entity for each dataset and each class that is not a dataset's own.
std::unique_ptr<CatalogFormat> MakeMermaidFormat(Output& output, bool share_classes);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_MERMAID_FORMAT_H_
