#ifndef APIMETA_CORE_DISCOVERY_LIKELY_KEYS_H_
#define APIMETA_CORE_DISCOVERY_LIKELY_KEYS_H_

#include <span>

#include "core/resource/entity.h"

namespace apimeta::discovery {

inline constexpr double kLikelyKeyScore = 0.5;

inline bool HasSureKey(const Entity& entity) { return entity.key_score > kLikelyKeyScore; }

// If an entity's rows only wrap a record, as in [{node: {...}, cursor}], makes the wrapped record
// the entity's `record`.
void UnwrapRows(std::span<Entity> entities);

// Gives a key to entities in which FindPrimaryKeys() found none. Such a key is right about nine
// times in ten: enough to describe a dataset, but not to merge its rows.
void AddLikelyKeys(std::span<Entity> entities);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_LIKELY_KEYS_H_
