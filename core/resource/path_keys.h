#ifndef APIMETA_CORE_RESOURCE_PATH_KEYS_H_
#define APIMETA_CORE_RESOURCE_PATH_KEYS_H_

#include <string>
#include <string_view>
#include <vector>

#include "core/resource/entity.h"
#include "core/resource/parents.h"

namespace apimeta {

// A path parameter that identifies the parent of the records.
struct PathKey {
  std::string_view parameter;
  // The records' field for it, or the name for a new column: the parameter's name, qualified if
  // that is too general or is taken by a field. "{id}" under /customers gives "customer_id".
  std::string name;
  bool is_field = false;
};

// Whether a name is a key word alone, such as "id" or "slug", and not like "customer_id".
bool IsBareKeyName(std::string_view name);

// In the order of the path.
std::vector<PathKey> PathKeysOf(const Entity& entity, const Parents& parents);

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_PATH_KEYS_H_
