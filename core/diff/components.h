#ifndef APIMETA_CORE_DIFF_COMPONENTS_H_
#define APIMETA_CORE_DIFF_COMPONENTS_H_

#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/model/api.h"

namespace apimeta::diff {

// The named records of one version, by which a change is laid at the right one's door.
class Components {
 public:
  explicit Components(Api& api);

  // The one that a declaration stands in, at any depth, or null.
  const Object* Around(Place place) const;
  // Null unless a call leads to it.
  const Object* Named(std::string_view name) const;
  // Also one that no call leads to.
  bool Declares(std::string_view name) const { return declared_.contains(name); }

 private:
  absl::flat_hash_map<const Value*, const Object*> by_place_;
  absl::flat_hash_map<std::string_view, const Object*> by_name_;
  absl::flat_hash_set<std::string_view> declared_;
};

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_COMPONENTS_H_
