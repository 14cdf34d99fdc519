#ifndef APIMETA_CORE_MODEL_LOCATOR_H_
#define APIMETA_CORE_MODEL_LOCATOR_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "apimeta/v1/source.pb.h"
#include "core/document/document.h"

namespace apimeta {

// Turns a Place into a document name and a JSON Pointer. It reuses the start of the previous
// pointer, so it is fastest on values that are near each other.
class Locator {
 public:
  void Locate(Place place, v1::Location& location);
  // The location's pointer alone, valid until the next call.
  std::string_view PointerOf(const Value& value);

 private:
  struct Step {
    const Value* value;
    // The offset in `pointer_` at which this step's text ends.
    size_t end;
  };

  void GoTo(const Value& value);

  std::vector<Step> way_;
  std::string pointer_;
};

// "'pets.yaml' at /Pet/properties/id", for a message.
std::string Describe(Place place);

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_LOCATOR_H_
