#include "core/model/type_graph.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/model/inner_fields.h"
#include "core/model/locator.h"

namespace apimeta {
namespace {

// A subtype or a condition adds nothing to a record that the schema itself declares for a field.
void ReportInnerFieldsLeftOut(const Recipe& recipe, Diagnostics& diagnostics) {
  if (recipe.conditional->object == nullptr) return;
  for (const Field& added : recipe.conditional->object->fields) {
    const Field* own = FindField(recipe.type->object, added.name);
    const Field* lost = own == nullptr ? nullptr : FirstInnerFieldMissing(*own, added);
    if (lost == nullptr) continue;
    diagnostics.Warn(v1::DIAGNOSTIC_CODE_NOT_MAPPED, own->place,
                     absl::StrCat(Quoted(own->name),
                                  " has only the fields that it declares here. Those "
                                  "that a subtype or a condition adds to it, such as ",
                                  Quoted(lost->name), ", are left out."));
  }
}

}  // namespace

absl::Status TypeGraph::Settle() {
  const size_t first = next_to_settle_;
  // Settling a type may add merged ones, which this loop then reaches.
  for (; next_to_settle_ < store_.size(); ++next_to_settle_) {
    const Type& type = *store_.type(next_to_settle_);
    if (store_.RecipeOf(type) == nullptr) continue;
    progress_.resize(store_.size());
    if (progress_[type.index].settled) continue;
    APIMETA_RETURN_IF_ERROR(Evaluate(type, 0, false).status());
  }
  for (size_t i = first; i < store_.size(); ++i) {
    const Recipe* recipe = store_.RecipeOf(*store_.type(i));
    if (recipe != nullptr && recipe->conditional != nullptr)
      ReportInnerFieldsLeftOut(*recipe, diagnostics_);
  }
  return absl::OkStatus();
}

bool TypeGraph::IsDeclaredAlternatives(const Type& type) const {
  const Recipe* recipe = store_.RecipeOf(type);
  return recipe != nullptr && recipe->merge_depth == 0 &&
         recipe->composition == Composition::kAlternatives;
}

// A type in a cycle is evaluated afresh wherever the cycle is entered, so that no result depends
// on which was asked for first. Recursion is bounded by the depth limit.
absl::StatusOr<TypeGraph::Evaluation> TypeGraph::Evaluate(const Type& type, int depth,
                                                          bool inherited) {
  CountSteps();
  const Recipe* recipe = store_.RecipeOf(type);
  if (recipe == nullptr) return Evaluation{&type};
  const Progress before = progress_[type.index];
  if (before.settled && !before.cyclic) return Evaluation{&type};
  if (before.visit != 0) return Evaluation{nullptr, before.visit};
  if (const auto known = provisional_.find(&type); known != provisional_.end()) {
    return known->second;
  }
  if (depth >= budget_.limits().max_depth) {
    return LimitError(absl::StrCat("The chain of composed schemas in ", Describe(type.place)),
                      budget_.limits().max_depth, "levels", "--max-depth");
  }
  if (inherited && IsDeclaredAlternatives(type)) {
    // A subtype is one of its parent's alternatives, and does not inherit from the others.
    for (const Type* member : recipe->members) {
      if (const uint64_t visit = progress_[member->index].visit) return Evaluation{nullptr, visit};
    }
  }

  const uint64_t visit = progress_[type.index].visit = ++visits_;
  uint64_t loops_to = kNoLoop;
  absl::InlinedVector<const Type*, 4> members;
  const Type* conditional = nullptr;
  for (const Type* member : recipe->members) {
    const bool member_inherited = recipe->composition == Composition::kAllOf &&
                                  (inherited || !IsDeclaredAlternatives(*member));
    APIMETA_ASSIGN_OR_RETURN(const Evaluation settled,
                             Evaluate(*member, depth + 1, member_inherited));
    loops_to = std::min(loops_to, settled.loops_to);
    if (member == recipe->conditional) {
      conditional = settled.type;
    } else if (settled.type != nullptr) {
      members.push_back(settled.type);
    }
  }
  progress_[type.index].visit = 0;

  if (loops_to == visit) provisional_.clear();
  if (loops_to >= visit && before.settled) {
    APIMETA_RETURN_IF_ERROR(budget_.CountCompositionSteps(members.size()));
    return Evaluation{&type};
  }
  APIMETA_ASSIGN_OR_RETURN(const Type result, combiner_.Combine(*recipe, members, conditional));
  if (loops_to < visit) return provisional_[&type] = {store_.Keep(result), loops_to};
  Finish(*recipe, result, loops_to == visit);
  return Evaluation{&type};
}

void TypeGraph::Finish(const Recipe& recipe, const Type& result, bool cyclic) {
  *recipe.type = result;
  progress_[result.index] = {.settled = true, .cyclic = cyclic};
  if (cyclic && (result.kinds & ~kAnything) == 0 && !IsDeclaredAlternatives(result)) {
    diagnostics_.Warn(v1::DIAGNOSTIC_CODE_REFERENCE_LOOP, result.place,
                      "This schema is composed of nothing but itself, so its type is unknown. "
                      "Give one schema of the loop a type or properties.");
  }
}

absl::StatusOr<const Type*> TypeGraph::Intersect(std::span<const Type* const> members) {
  const Type* merged = store_.Merge(Composition::kAllOf, members);
  APIMETA_RETURN_IF_ERROR(Settle());
  return merged;
}

absl::StatusOr<const Object*> TypeGraph::MergeObjects(std::span<const Object* const> objects) {
  if (objects.empty()) return nullptr;
  if (std::ranges::count(objects, objects.front()) == std::ssize(objects)) return objects.front();
  absl::InlinedVector<const Type*, 8> members;
  for (const Object* object : objects) {
    const Type*& member = types_of_objects_[object];
    if (member == nullptr) {
      Type* type = store_.NewType(object->place);
      type->kinds = kObject;
      type->object = object;
      member = type;
    }
    members.push_back(member);
  }
  const Type* merged = store_.Merge(Composition::kViews, members);
  APIMETA_RETURN_IF_ERROR(Settle());
  return merged->object;
}

}  // namespace apimeta
