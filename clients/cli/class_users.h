#ifndef APIMETA_CLIENTS_CLI_CLASS_USERS_H_
#define APIMETA_CLIENTS_CLI_CLASS_USERS_H_

#include <cstddef>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "clients/cli/catalog_element.h"

namespace apimeta::cli {

// The datasets that a class's fields belong to, in the order of the catalog.
struct ClassUsers {
  // Those that contain the class or are defined by it.
  std::vector<const CatalogElement*> direct;
  // Those that reach it through a field, at any depth.
  std::vector<const CatalogElement*> nesting;
};

// The users of each class of `schemas`. `nesting` stops at `max_nesting` datasets, which keeps
// the work in proportion to the graph.
absl::flat_hash_map<const CatalogElement*, ClassUsers> FindClassUsers(
    absl::Span<const CatalogElement* const> schemas, size_t max_nesting);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_CLASS_USERS_H_
