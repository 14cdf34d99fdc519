#ifndef APIMETA_CORE_MODEL_COMBINER_H_
#define APIMETA_CORE_MODEL_COMBINER_H_

#include <span>

#include "absl/status/statusor.h"
#include "core/base/budget.h"
#include "core/model/field_merger.h"
#include "core/model/type.h"
#include "core/model/type_store.h"

namespace apimeta {

// Computes one type from the members of an allOf, anyOf or oneOf.
class Combiner {
 public:
  Combiner(TypeStore& store, Budget& budget) : store_(store), budget_(budget), fields_(store) {}

  // Returns the flattened form of `recipe.type`, given its members, which must be flattened
  // already. `conditional` is the flattened Recipe::conditional, or null.
  absl::StatusOr<Type> Combine(const Recipe& recipe, std::span<const Type* const> members,
                               const Type* conditional);

 private:
  const Type* MergeParts(Composition composition, std::span<const Type* const> members,
                         const Type* Type::* part);
  std::span<const std::string_view> CombineEnums(Composition composition,
                                                 std::span<const Type* const> members);

  TypeStore& store_;
  Budget& budget_;
  FieldMerger fields_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_COMBINER_H_
