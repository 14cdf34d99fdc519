#ifndef APIMETA_CLIENTS_CLI_INVENTORY_SOURCES_H_
#define APIMETA_CLIENTS_CLI_INVENTORY_SOURCES_H_

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "apimeta/v1/inventory.pb.h"
#include "clients/cli/input.h"
#include "clients/cli/options.h"

namespace apimeta::cli {

// The APIs of an inventory, with a resolver for each. One file is open at a time.
class InventorySources {
 public:
  InventorySources(const CommonOptions& options, v1::BuildInventoryRequest& request)
      : options_(options), request_(request) {}

  // Adds the manifest's APIs, and takes its title if the request has none.
  absl::Status AddManifest(const std::string& path);
  // Adds a document, or all the documents of a folder. `about` gives their name, owner and system,
  // if known. A document that was added before is skipped.
  absl::Status Add(const std::string& spec, const v1::InventorySource& about = {});

  // The resolvers point to this object, which must outlive them.
  const std::vector<Resolver>& resolvers() const { return resolvers_; }
  // The name of a source in messages.
  const std::string& NameOf(int index) const { return names_[index]; }

 private:
  void AddDocument(const std::string& spec, const CommonOptions& options,
                   const v1::InventorySource& about);

  const CommonOptions& options_;
  v1::BuildInventoryRequest& request_;
  std::vector<Resolver> resolvers_;
  std::vector<std::string> names_;
  absl::flat_hash_set<std::string> uris_;
  // The file that is open, and its source's index.
  Resolver open_;
  int open_index_ = -1;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_INVENTORY_SOURCES_H_
