#ifndef APIMETA_CORE_DISCOVERY_LINK_REFERENCES_H_
#define APIMETA_CORE_DISCOVERY_LINK_REFERENCES_H_

#include <span>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "core/discovery/reference_list.h"
#include "core/resource/entity.h"

namespace apimeta::discovery {

// Finds the references that OpenAPI's `links` declare.
class LinkReferences {
 public:
  LinkReferences(std::span<const Entity> entities, ReferenceList& found)
      : entities_(entities), found_(found) {}

  // A link of `source` may lead to its parent, or to a child.
  void Follow(const Entity& source);

 private:
  void IndexTargets();
  const Entity* TargetOf(const Link& link);
  void Follow(const Entity& source, const Link& link);

  std::span<const Entity> entities_;
  ReferenceList& found_;
  absl::flat_hash_map<std::string_view, const Entity*> by_path_;
  absl::flat_hash_map<std::string_view, const Entity*> by_operation_;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_LINK_REFERENCES_H_
