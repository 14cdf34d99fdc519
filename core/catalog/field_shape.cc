#include "core/catalog/field_shape.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/base/error.h"

namespace apimeta {
namespace {

// Arrays and maps may hold themselves, and are followed no further than this.
constexpr size_t kMaxContainers = 32;

using Chain = absl::InlinedVector<const Type*, 4>;

// Adds `type` unless it is null or closes a loop.
bool Extend(Chain& chain, const Type* type) {
  if (type == nullptr || chain.size() > kMaxContainers || std::ranges::count(chain, type) > 0) {
    return false;
  }
  chain.push_back(type);
  return true;
}

std::string_view ScalarName(const Type& type) {
  switch (type.kinds) {
    case kInteger:
      return "INTEGER";
    case kNumber:
      return "REAL";
    case kBoolean:
      return "BOOLEAN";
    case kString:
      if (type.format.empty()) return "STRING";
      if (type.format == "date-time") return "DATETIME";
      if (type.format == "date") return "DATE";
      if (type.format == "time") return "TIME";
      return type.format == "byte" || type.format == "binary" ? "BYTES" : "STRING";
    default:
      return "UNKNOWN";
  }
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

void WriteDefinedBy(const FieldShape& shape, std::string_view class_name, std::string& out) {
  out.clear();
  for (int i = 0; i < shape.collections; ++i) out += "Collection(";
  if (shape.object != nullptr && !shape.is_map) {
    out += class_name;
  } else {
    out += shape.value == nullptr ? "UNKNOWN" : ScalarName(*shape.value);
  }
  out.append(shape.collections, ')');
}

}  // namespace apimeta
