#ifndef APIMETA_CORE_DIFF_COMPONENTS_H_
#define APIMETA_CORE_DIFF_COMPONENTS_H_

#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/model/api.h"

namespace apimeta::diff {

// An index of one version's components, used to attribute a change to the right one.
class Components {
 public:
  explicit Components(Api& api);

  // The component that contains `place`, at any depth, or null.
  const Object* Around(Place place) const;
  // The component of this name. Null if there is none, or if no operation uses it.
  const Object* Named(std::string_view name) const;
  // Whether the document has a component of this name, even an unused one.
  bool Declares(std::string_view name) const { return declared_.contains(name); }

 private:
  absl::flat_hash_map<const Value*, const Object*> by_place_;
  absl::flat_hash_map<std::string_view, const Object*> by_name_;
  absl::flat_hash_set<std::string_view> declared_;
};

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_COMPONENTS_H_
