#ifndef APIMETA_CORE_OPENAPI_EXAMPLE_TYPES_H_
#define APIMETA_CORE_OPENAPI_EXAMPLE_TYPES_H_

#include <span>

#include "absl/container/flat_hash_map.h"
#include "core/model/diagnostics.h"
#include "core/model/type_store.h"

namespace apimeta {

// Guesses types from example values. Each is marked `guessed`, and no field is required.
class ExampleTypes {
 public:
  ExampleTypes(TypeStore& store, Diagnostics& diagnostics)
      : store_(store), diagnostics_(diagnostics) {}

  // The type that holds all the examples. Null if none is an object with members, or an array with
  // such an element.
  const Type* Of(std::span<const Place> examples);

 private:
  // Null unless the example has a record. The example may be a string that contains JSON.
  const Type* TypeOfExample(Place example);
  // If `value` was parsed from a string, `text` is that string's place, and becomes the place of
  // every type and field. Otherwise `text` is null.
  const Type* TypeOf(Place value, const Place* text);

  TypeStore& store_;
  Diagnostics& diagnostics_;
  absl::flat_hash_map<const Value*, const Type*> known_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_EXAMPLE_TYPES_H_
