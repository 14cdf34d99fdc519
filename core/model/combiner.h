#ifndef APIMETA_CORE_MODEL_COMBINER_H_
#define APIMETA_CORE_MODEL_COMBINER_H_

#include <span>

#include "absl/status/statusor.h"
#include "core/base/budget.h"
#include "core/model/field_merger.h"
#include "core/model/type.h"
#include "core/model/type_store.h"

namespace apimeta {

// The rules by which the members of a composition make one type.
class Combiner {
 public:
  Combiner(TypeStore& store, Budget& budget) : store_(store), budget_(budget), fields_(store) {}

  // What `recipe.type` is, given its settled members. `conditional` may be null.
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
