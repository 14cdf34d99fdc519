#ifndef APIMETA_CORE_DISCOVERY_KEYS_H_
#define APIMETA_CORE_DISCOVERY_KEYS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "apimeta/v1/discovery.pb.h"
#include "core/discovery/reference.h"
#include "core/model/diagnostics.h"
#include "core/resource/entity.h"

namespace apimeta::discovery {

// What the keys are for. kLoading makes fewer guesses than kDescribing, since a loader that merges
// rows by a wrong key loses data.
enum class KeyUse : uint8_t { kDescribing, kLoading };

// Sets the primary keys of `entities`, and returns the references among them, sorted by child. If
// the entities cover only some of the API's paths, pass all in `all_paths`: see FindReferences().
std::vector<Reference> FindKeys(std::span<Entity> entities, KeyUse use,
                                const v1::DiscoveryOptions& options, Diagnostics& diagnostics,
                                std::span<const Path> all_paths = {});

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_KEYS_H_
