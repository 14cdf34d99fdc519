#ifndef APIMETA_CORE_RESOURCE_PARENTS_H_
#define APIMETA_CORE_RESOURCE_PARENTS_H_

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/resource/entity.h"

namespace apimeta {

// The entity that a path is nested in: /customers for /customers/{id}/orders.
struct Parent {
  const Entity* entity = nullptr;
  // The parent's field whose value goes into the child's path, and the index of that parameter
  // among the child's path parameters.
  const Field* key = nullptr;
  size_t parameter = 0;
};

// The chain of fields in a record of `parent` that holds the value for a path parameter, such as
// `id` or `metadata.name`. Empty if none is evident. Run FindPrimaryKeys() first.
std::vector<const Field*> WayToKey(const Entity& parent, const Field& parameter);

class Parents {
 public:
  // The entities must have their primary keys, and outlive this.
  explicit Parents(std::span<const Entity> entities);

  // The nearest enclosing entity that can be read and has a field for the path parameter. A list
  // (/customers) is preferred to a single record (/customers/{id}).
  std::optional<Parent> Of(const Entity& child) const;

  // The single record that the child's parameter with this index picks, if it can be read:
  // /customers/{id} for /customers/{id}/orders.
  const Entity* PickedBy(const Entity& child, size_t parameter) const;

  // Whether the child's records are of the kind that the ancestor picks, as a user's friends are.
  bool HasSameRecords(const Entity& child, const PathShape::Ancestor& ancestor) const;

 private:
  // Of the versions of a path with this shape, the child's own.
  const Entity* At(std::string_view shape, const Entity& child) const;

  absl::flat_hash_map<std::string_view, std::vector<const Entity*>> by_shape_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_PARENTS_H_
