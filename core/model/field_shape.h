#ifndef APIMETA_CORE_MODEL_FIELD_SHAPE_H_
#define APIMETA_CORE_MODEL_FIELD_SHAPE_H_

#include "absl/status/statusor.h"
#include "core/model/type.h"
#include "core/model/type_graph.h"

namespace apimeta {

// A field's type as a catalog shows it: nested arrays around a value, such as
// Collection(Collection(Order)), and one merged record for all the objects that it may hold.
struct FieldShape {
  // How many arrays are around the value.
  int collections = 0;
  // The type inside those arrays. Null for an array with no declared elements.
  const Type* value = nullptr;
  // The fields of every object in the type, or else in its map's values. Null if there are none.
  const Object* object = nullptr;
  // `object` describes a map's values, not the value itself.
  bool is_map = false;
};

absl::StatusOr<FieldShape> ShapeOf(const Type& type, TypeGraph& types);

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_FIELD_SHAPE_H_
