#ifndef APIMETA_CORE_SQL_COMMON_VALUE_TYPES_H_
#define APIMETA_CORE_SQL_COMMON_VALUE_TYPES_H_

#include "absl/container/inlined_vector.h"
#include "apimeta/v1/plan.pb.h"
#include "core/model/type.h"
#include "core/output/unfolding.h"

namespace apimeta::sql {

inline constexpr size_t kMaxContainers = 8;

using Containers = absl::InlinedVector<const Type*, kMaxContainers>;

// Returns the element type inside any nested arrays and maps, and adds those to `containers`. Null
// if the element is untyped, or the nesting is recursive or deeper than kMaxContainers.
const Type* Unwrap(const Type* type, Containers& containers);

// The record that a type holds inside any arrays and maps, or null.
const Object* RecordInside(const Type& type);

// The ValueKind of a type that is exactly one kind of scalar, or else `other`. `type` may be null.
v1::ValueKind ScalarKindOf(const Type* type, v1::ValueKind other);

// The type of a field in a tree that was unfolded by RecordInside(). A value without a single fixed
// type gets the kind `other`, which is TEXT or JSON.
v1::ValueType ValueTypeOf(const Unfolding& tree, const Unfolding::Node& node, v1::ValueKind other);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_COMMON_VALUE_TYPES_H_
