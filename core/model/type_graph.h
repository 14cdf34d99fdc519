#ifndef APIMETA_CORE_MODEL_TYPE_GRAPH_H_
#define APIMETA_CORE_MODEL_TYPE_GRAPH_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/base/budget.h"
#include "core/model/combiner.h"
#include "core/model/diagnostics.h"
#include "core/model/type.h"
#include "core/model/type_store.h"

namespace apimeta {

// The types of one API. To "settle" a composed type (allOf, anyOf or oneOf) is to flatten its
// members into it. Each type is settled once, after its members.
class TypeGraph {
 public:
  TypeGraph(Diagnostics& diagnostics, Budget& budget)
      : diagnostics_(diagnostics), budget_(budget), combiner_(store_, budget) {}

  TypeStore& store() { return store_; }

  // Settles every type that has been added to the store.
  absl::Status Settle();

  // One object with the fields of all `objects`, which describe the same thing in several
  // operations. Null if there are no objects. The same objects give the same result.
  absl::StatusOr<const Object*> MergeObjects(std::span<const Object* const> objects);

  // The settled allOf of `members`.
  absl::StatusOr<const Type*> Intersect(std::span<const Type* const> members);

  // Whether the type is composed of itself, like a base whose oneOf lists subtypes that extend it.
  bool IsCyclic(const Type& type) const {
    return type.index < progress_.size() && progress_[type.index].cyclic;
  }

 private:
  static constexpr uint64_t kNoLoop = std::numeric_limits<uint64_t>::max();

  struct Progress {
    // Nonzero while the type is being evaluated; later visits have higher numbers.
    uint64_t visit = 0;
    bool settled = false;
    // See IsCyclic().
    bool cyclic = false;
  };

  struct Evaluation {
    // Null if the type is left out because it is being evaluated already.
    const Type* type;
    // The earliest visit still in progress that the evaluation led back to.
    uint64_t loops_to = kNoLoop;
  };

  // `inherited` says that the type was reached as a member of an allOf.
  absl::StatusOr<Evaluation> Evaluate(const Type& type, int depth, bool inherited);
  bool IsDeclaredAlternatives(const Type& type) const;
  void Finish(const Recipe& recipe, const Type& result, bool cyclic);

  Diagnostics& diagnostics_;
  Budget& budget_;
  TypeStore store_;
  Combiner combiner_;
  std::vector<Progress> progress_;
  size_t next_to_settle_ = 0;
  uint64_t visits_ = 0;
  // Partial results for types inside a cycle. They omit the types still being evaluated, so they
  // are valid only until the cycle's first type is done.
  absl::flat_hash_map<const Type*, Evaluation> provisional_;
  absl::flat_hash_map<const Object*, const Type*> types_of_objects_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_TYPE_GRAPH_H_
