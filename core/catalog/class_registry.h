#ifndef APIMETA_CORE_CATALOG_CLASS_REGISTRY_H_
#define APIMETA_CORE_CATALOG_CLASS_REGISTRY_H_

#include <deque>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "core/model/naming.h"
#include "core/model/type.h"

namespace apimeta {

struct CatalogClass {
  std::string id;
  std::string name;
  const Object* object = nullptr;
};

// The classes of one scope, a schema or the whole platform, with their names and ids.
class ClassRegistry {
 public:
  // `scope_id` starts each id.
  ClassRegistry(const Naming& naming, std::string scope_id)
      : naming_(naming), scope_id_(std::move(scope_id)) {}

  // The class of `object`, which lives as long as the registry, and whether it is new. An inline
  // object is named after the field that holds it, and so has a class for each such name.
  std::pair<const CatalogClass*, bool> ClassOf(const Object& object, std::string_view field_name);

 private:
  const Naming& naming_;
  std::string scope_id_;
  std::deque<CatalogClass> classes_;
  absl::flat_hash_map<std::pair<const Object*, std::string_view>, const CatalogClass*> known_;
  // How many classes have had each id. The second gets the suffix "~2", and so on.
  absl::flat_hash_map<std::string_view, int> uses_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_CATALOG_CLASS_REGISTRY_H_
