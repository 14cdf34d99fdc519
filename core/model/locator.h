#ifndef APIMETA_CORE_MODEL_LOCATOR_H_
#define APIMETA_CORE_MODEL_LOCATOR_H_

#include <string>

#include "apimeta/v1/source.pb.h"
#include "core/document/document.h"

namespace apimeta {

// Turns places into locations. It is quickest on one sibling after another.
class Locator {
 public:
  void Locate(Place place, v1::Location& location);

 private:
  const Value* parent_ = nullptr;
  std::string parent_pointer_;
};

// "'pets.yaml' at /Pet/properties/id", for a message.
std::string Describe(Place place);

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_LOCATOR_H_
