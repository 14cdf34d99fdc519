#ifndef APIMETA_CORE_MODEL_VARIANTS_H_
#define APIMETA_CORE_MODEL_VARIANTS_H_

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/node_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/base/list.h"
#include "core/model/type.h"
#include "core/model/type_graph.h"

namespace apimeta {

// One kind of record that a value may be: an alternative of a oneOf or anyOf, a subtype, or the
// value's only record.
struct Variant {
  // The alternative's fields, plus those that its schema declares beside the oneOf or anyOf.
  const Object* record = nullptr;
  // The alternative alone.
  const Object* declared = nullptr;
  // The details that have the discriminator among the alternatives, or null if there is none.
  const TypeDetails* choice = nullptr;
};

// Recovers the separate alternatives that the model has merged into one type. It needs
// ReadOptions::type_details.
class Variants {
 public:
  explicit Variants(TypeGraph& types) : types_(types) {}

  // The records that a value is or has in its arrays and maps, without repeats.
  absl::StatusOr<Span<Variant>> In(const Type& value);

 private:
  struct Search {
    std::vector<Variant> found;
    absl::flat_hash_set<const Object*> records;
    absl::flat_hash_set<const Type*> visited;
  };

  // `shared` are the types whose fields every alternative of `type` also has.
  absl::Status Collect(const Type& type, const std::vector<const Type*>& shared,
                       const TypeDetails* choice, int depth, Search& search);
  absl::Status Add(const Type& type, std::vector<const Type*> shared, const TypeDetails* choice,
                   Search& search);
  bool HasAlternatives(const Type& type, int depth);
  // Whether a member of the allOf `whole` brings alternatives into it.
  bool BringsAlternatives(const Type& member, const Type& whole, int depth);

  TypeGraph& types_;
  absl::node_hash_map<const Type*, std::vector<Variant>> known_;
  absl::flat_hash_map<const Type*, bool> has_alternatives_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_VARIANTS_H_
