#ifndef APIMETA_CORE_DISCOVERY_REFERENCE_FINDER_H_
#define APIMETA_CORE_DISCOVERY_REFERENCE_FINDER_H_

#include <span>
#include <vector>

#include "core/discovery/reference.h"
#include "core/model/diagnostics.h"
#include "core/resource/entity.h"

namespace apimeta::discovery {

// The references that links, nested paths and field names suggest. If a name could equally mean a
// path in `all_paths` that is not an entity with a key, it gives no reference.
std::vector<Reference> FindReferences(std::span<const Entity> entities,
                                      std::span<const Path> all_paths, Diagnostics& diagnostics);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_REFERENCE_FINDER_H_
