#ifndef APIMETA_CLIENTS_CLI_INVENTORY_COMMAND_H_
#define APIMETA_CLIENTS_CLI_INVENTORY_COMMAND_H_

#include <string>
#include <vector>

#include "apimeta/v1/inventory.pb.h"
#include "clients/cli/options.h"

namespace apimeta::cli {

// The arguments of `apimeta inventory`.
struct InventoryCommand {
  std::vector<std::string> specs;
  std::string manifest_file;
  std::string rules_file;
  // One of InventoryFormatNames().
  std::string format = "summary";
  v1::InventoryOptions options;
};

std::vector<std::string> InventoryFormatNames();

ExitStatus RunInventory(const InventoryCommand& command, const CommonOptions& common);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_INVENTORY_COMMAND_H_
