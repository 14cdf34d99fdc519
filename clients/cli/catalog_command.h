#ifndef APIMETA_CLIENTS_CLI_CATALOG_COMMAND_H_
#define APIMETA_CLIENTS_CLI_CATALOG_COMMAND_H_

#include <string>
#include <vector>

#include "apimeta/v1/catalog.pb.h"
#include "clients/cli/options.h"

namespace apimeta::cli {

// The arguments of `apimeta catalog`.
struct CatalogCommand {
  std::vector<std::string> specs;
  v1::CatalogOptions options;
  std::string rules_file;
  // One of CatalogFormatNames().
  std::string format = "tree";
};

std::vector<std::string> CatalogFormatNames();

ExitStatus RunCatalog(const CatalogCommand& command, const CommonOptions& common);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_CATALOG_COMMAND_H_
