#ifndef APIMETA_CORE_DISCOVERY_REFERENCE_H_
#define APIMETA_CORE_DISCOVERY_REFERENCE_H_

#include <cstddef>
#include <string>
#include <vector>

#include "apimeta/v1/guess.pb.h"

namespace apimeta::discovery {

// A foreign key from a child entity to its parent. `from` and `to` index the list of entities.
struct Reference {
  size_t from = 0;
  size_t to = 0;
  // Names joined by '.', or "{name}" for a parameter of the path.
  std::vector<std::string> from_fields;
  std::vector<std::string> to_fields;
  v1::Guess guess;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_REFERENCE_H_
