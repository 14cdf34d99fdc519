#ifndef APIMETA_CORE_DISCOVERY_RESOURCE_NAMES_H_
#define APIMETA_CORE_DISCOVERY_RESOURCE_NAMES_H_

// APIs that are generated from gRPC identify a record by its whole path, its resource name:
// "shelves/1/books/2". Their own paths hide the hierarchy, as "/v1/{parent}/books" does.

#include <string>
#include <string_view>

#include "core/resource/entity.h"

namespace apimeta::discovery {

// The noun of the records that a description's first pattern names: "book" for "Format:
// shelves/{shelf}/books/{book}" and for "shelves/*/books/*". Empty if the pattern names no record
// of a collection, or is a URL or its path.
std::string NounInPattern(std::string_view description);

// The field that holds the resource name of the entity's records, or null.
const Field* ResourceNameOf(const Entity& entity);

// For "/v1/{parent}/books": the noun of what the parameter names, from its description or from an
// operation id such as "library.shelves.books.list". Empty if neither says, and for other paths.
std::string NounOfHiddenParent(const Entity& entity);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_RESOURCE_NAMES_H_
