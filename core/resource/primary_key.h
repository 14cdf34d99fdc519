#ifndef APIMETA_CORE_RESOURCE_PRIMARY_KEY_H_
#define APIMETA_CORE_RESOURCE_PRIMARY_KEY_H_

#include <span>
#include <string_view>

#include "core/resource/entity.h"

namespace apimeta {

// Guesses the primary key of each entity, from the names of its fields and from the paths that
// address one of its records, such as /orders/{orderId}.
void FindPrimaryKeys(std::span<Entity> entities);

// Whether a key of this name is the record's own id, such as "id" or "uuid". Any other key, such as
// "name" or "groupId", may be the same under two parents.
bool IsOwnId(std::string_view name);

// A second call makes the key composite. `key` must be a field of the entity's record. `why` is the
// evidence, and must outlive the entity.
void AddToPrimaryKey(Entity& entity, const Field& key, double score, std::string_view why);

// Whether the entity lists the parts of records that are called `noun`, as /order-items does for
// "order". Many of its rows then have one such record's id.
bool ListsPartsOf(const Entity& entity, std::string_view noun);

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_PRIMARY_KEY_H_
