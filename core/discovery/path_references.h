#ifndef APIMETA_CORE_DISCOVERY_PATH_REFERENCES_H_
#define APIMETA_CORE_DISCOVERY_PATH_REFERENCES_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/discovery/collections.h"
#include "core/discovery/leads.h"
#include "core/discovery/reference_list.h"
#include "core/resource/entity.h"
#include "core/resource/parents.h"

namespace apimeta::discovery {

// The child's field that holds the same value as the parameter, which is the parent's `key`. If it
// has none, "{parameter}".
std::string ChildField(const Entity& child, const std::string& parent_noun,
                       std::string_view parameter, const Field& key);

// Finds the parent that a parameter of a path picks: the customer of /customers/{id}/orders.
class PathReferences {
 public:
  PathReferences(std::span<const Entity> entities, const Collections& collections, Leads& leads,
                 ReferenceList& found)
      : parents_(entities), collections_(collections), leads_(leads), found_(found) {}

  // The nearest parameter that picks a parent counts.
  void Follow(const Entity& child);

 private:
  void AddNesting(const Entity& child, const Parent& parent);
  // These return whether the path, or its parameter with this index, has such a parent.
  bool FollowToHidden(const Entity& child);
  bool FollowToNamed(const Entity& child, size_t index);
  bool FollowToKeyless(const Entity& child, size_t index);

  Parents parents_;
  const Collections& collections_;
  Leads& leads_;
  ReferenceList& found_;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_PATH_REFERENCES_H_
