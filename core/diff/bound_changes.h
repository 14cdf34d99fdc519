#ifndef APIMETA_CORE_DIFF_BOUND_CHANGES_H_
#define APIMETA_CORE_DIFF_BOUND_CHANGES_H_

#include <string>
#include <vector>

#include "core/model/type.h"

namespace apimeta::diff {

struct BoundChange {
  // Such as "at most 10 characters" and "of any length".
  std::string old_bound;
  std::string new_bound;
  // The new bound allows a value that the old one ruled out.
  bool is_wider = false;
};

// The changes to the bounds of a number, a string's length or an array's size. The two types must
// be of the same kinds.
std::vector<BoundChange> BoundChanges(const Type& before, const Type& after);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_BOUND_CHANGES_H_
