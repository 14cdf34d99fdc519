#include "core/model/field_shape.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/base/error.h"

namespace apimeta {
namespace {

// Arrays and maps may hold themselves, and are followed no further than this.
constexpr size_t kDeepestContainer = 32;

using Chain = absl::InlinedVector<const Type*, 4>;

// Adds `type` unless it is null or closes a loop.
bool Extend(Chain& chain, const Type* type) {
  if (type == nullptr || chain.size() > kDeepestContainer || std::ranges::count(chain, type) > 0) {
    return false;
  }
  chain.push_back(type);
  return true;
}

}  // namespace

absl::StatusOr<FieldShape> ShapeOf(const Type& type, TypeGraph& types) {
  if (type.items == nullptr && type.map_values == nullptr && !type.array_first) {
    return FieldShape{.value = &type, .object = type.object};
  }
  Chain chain = {&type};
  while (Extend(chain, chain.back()->items)) {
  }
  FieldShape shape;
  for (const Type* level : chain) {
    if (!level->array_first) {
      shape.value = level;
      break;
    }
    ++shape.collections;
  }

  absl::InlinedVector<const Object*, 2> objects;
  for (const Type* level : chain) {
    if (level->object != nullptr) objects.push_back(level->object);
  }
  while (objects.empty() &&
         (Extend(chain, chain.back()->map_values) || Extend(chain, chain.back()->items))) {
    shape.is_map = true;
    if (chain.back()->object != nullptr) objects.push_back(chain.back()->object);
  }
  APIMETA_ASSIGN_OR_RETURN(shape.object, types.MergeObjects(objects));
  return shape;
}

}  // namespace apimeta
