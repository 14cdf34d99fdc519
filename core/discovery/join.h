#ifndef APIMETA_CORE_DISCOVERY_JOIN_H_
#define APIMETA_CORE_DISCOVERY_JOIN_H_

#include <optional>
#include <string>

#include "core/discovery/leads.h"
#include "core/resource/entity.h"

namespace apimeta::discovery {

// The referring field and the parent's field, once a lead's parent is known.
struct Join {
  // The field names from the lead's field to the key, joined by '.': "owner.data.id".
  std::string from;
  const Field* to = nullptr;
};

// Nothing if the field cannot hold a key of `parent`.
std::optional<Join> JoinOf(const Lead& lead, const Entity& parent);

// Whether at least half of the smaller object's fields are the other's too.
bool AreAlike(const Object& a, const Object& b);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_JOIN_H_
