#ifndef APIMETA_CORE_DIFF_FIELD_CHANGES_H_
#define APIMETA_CORE_DIFF_FIELD_CHANGES_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/container/node_hash_set.h"
#include "apimeta/v1/diff.pb.h"
#include "core/model/type.h"

namespace apimeta::diff {

struct Difference {
  bool operator==(const Difference&) const = default;
  template <typename H>
  friend H AbslHashValue(H hash, const Difference& d) {
    return H::combine(std::move(hash), d.kind, d.old_value, d.new_value, d.removed_values,
                      d.added_values);
  }

  v1::ChangeKind kind;
  bool is_breaking = false;
  std::string old_value;
  std::string new_value;
  // Set only for a change of an enum.
  std::vector<std::string_view> removed_values;
  std::vector<std::string_view> added_values;
};

// Such as "array of date-time" or "object or string". It names no component.
std::string Describe(const Type& type);

// Whether the type allows any value. A null pointer does.
bool IsUntyped(const Type* type);

// Both lists are sorted. An empty one allows any value.
Difference EnumChange(const std::vector<std::string_view>& old_values,
                      const std::vector<std::string_view>& new_values);

// A switch between a looser and a stricter state, such as "optional" and "required". `is_loose`
// says that the new version has the looser one, which is a breaking change.
Difference Loosening(v1::ChangeKind kind, bool is_loose, const char* loose, const char* strict);
Difference Deprecation(bool is_deprecated);

// Finds differences and owns them. Equal differences are stored once, however many fields have
// them.
class Differences {
 public:
  const Difference* Keep(Difference difference) {
    return &*kept_.insert(std::move(difference)).first;
  }

  // What differs between two versions of a field, apart from the records in it and its
  // classification.
  std::vector<const Difference*> Between(const Field& before, const Field& after);

 private:
  using Values = std::vector<std::string_view>;
  using Found = std::vector<const Difference*>;

  Found BetweenTypes(const Type& before, const Type& after);
  // Compares one level of two types: the value itself or, with `is_inner`, the elements of an array
  // or a map.
  void CompareLevel(const Type& before, const Type& after, bool is_inner, Found& found);

  // Compares the enum, format and bounds. `fits` says that the new type is no wider than the old.
  void CompareConstraints(const Type& before, const Type& after, bool fits, Found& found);
  const Values& SortedValues(const Type& type);
  // Null if they allow the same values.
  const Difference* BetweenEnums(const Type& before, const Type& after);

  absl::flat_hash_map<std::pair<const Type*, const Type*>, Found> of_containers_;
  absl::node_hash_set<Difference> kept_;
  // Keyed by the address of an enum's first value.
  absl::node_hash_map<const std::string_view*, Values> sorted_;
  absl::flat_hash_map<std::pair<const Values*, const Values*>, const Difference*> of_enums_;
};

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_FIELD_CHANGES_H_
