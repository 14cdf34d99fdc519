#ifndef APIMETA_CORE_MODEL_FIELD_MERGER_H_
#define APIMETA_CORE_MODEL_FIELD_MERGER_H_

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "core/model/type.h"
#include "core/model/type_store.h"

namespace apimeta {

// Flattens the fields of a composition's members into one list.
class FieldMerger {
 public:
  explicit FieldMerger(TypeStore& store) : store_(store) {}

  // Sets `object` and `also_required` of `result`. `conditional` may be null. A field that
  // several members declare gets a merged type that is not yet settled. Returns the number of
  // fields visited.
  size_t Merge(const Recipe& recipe, std::span<const Type* const> members, const Type* conditional,
               Type& result);

 private:
  struct Entry {
    Field field;
    // The field's type in each member that declares it. Empty if the name is only in `required`.
    absl::InlinedVector<const Type*, 2> types;
    size_t required_by = 0;
  };

  Entry& EntryFor(std::string_view name);
  void Declare(const Field& field);
  bool IsUnionOfComponents(const Recipe& recipe) const;
  const Object*& UnionOfContributors(bool is_open);
  const Object* MakeObject(const Recipe& recipe, bool named_after_parts);

  TypeStore& store_;
  std::vector<const Type*> contributors_;
  absl::flat_hash_map<std::string_view, size_t> positions_;
  std::vector<Entry> entries_;
  std::vector<Field> fields_;
  // An anyOf or oneOf of the same components gives one Object, however often it is written.
  absl::flat_hash_map<std::vector<const Object*>, const Object*> unions_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_FIELD_MERGER_H_
