#ifndef APIMETA_CORE_MODEL_TYPE_STORE_H_
#define APIMETA_CORE_MODEL_TYPE_STORE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/types/span.h"
#include "core/base/large_blocks.h"
#include "core/base/work.h"
#include "core/model/field_index.h"
#include "core/model/type.h"

namespace apimeta {

// How the members of a composed type are combined.
enum class Composition : uint8_t {
  kAllOf,
  // anyOf and oneOf.
  kAlternatives,
  // Several operations' descriptions of the same thing. Like kAlternatives, but the first member's
  // format wins, and a member that allows anything does not widen the type.
  kViews,
};

// What a composed type is made from. The type is blank until TypeGraph::Settle() fills it in.
struct Recipe {
  Type* type = nullptr;
  Composition composition = Composition::kAllOf;
  std::span<const Type* const> members;
  // The member that holds the schema's own keywords, which outrank those of the others.
  const Type* own = nullptr;
  // The last member, if that stands for `then`, `else` and `dependentSchemas`. It only adds
  // optional fields.
  const Type* conditional = nullptr;
  // `conditional` holds the subtypes of the member before it, and not `then` or `else`.
  bool lists_subtypes = false;
  // 0 if a schema declares the composition. Otherwise it comes from Merge(), and this is how deeply
  // merges are nested in it.
  int merge_depth = 0;
};

// Owns the types of one API and all that they point to, apart from the documents.
class TypeStore {
 public:
  Type* NewType(Place place);
  void AddRecipe(Recipe recipe);

  // The composition of `members`, not yet settled. Equal arguments give the same type, and only
  // finitely many types can result, so merging recursive types terminates.
  const Type* Merge(Composition composition, std::span<const Type* const> members);

  Type* type(uint32_t index) const { return types_[index].first; }
  // Null unless the type is composed.
  const Recipe* RecipeOf(const Type& type) const { return types_[type.index].second; }
  size_t size() const { return types_.size(); }

  template <typename T>
  T* Keep(const T& value) {
    return Keep(std::span<const T>(&value, 1)).data();
  }
  template <typename T>
  std::span<T> Keep(std::span<const T> values) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (values.empty()) return {};
    held_.Add(values.size_bytes());
    T* copy = static_cast<T*>(arena_.allocate(values.size_bytes(), alignof(T)));
    std::uninitialized_copy(values.begin(), values.end(), copy);
    return {copy, values.size()};
  }
  std::string_view KeepText(std::string_view text) {
    return {Keep<char>(std::span(text)).data(), text.size()};
  }

  const Object* KeepObject(Object object);

 private:
  void AppendMembers(const Type* member, Composition composition, bool to_the_bottom);

  std::pmr::monotonic_buffer_resource arena_{LargeBlocks()};
  HeldBytes held_;
  // Keyed by the address of the first field, since several objects may share one list of fields.
  absl::node_hash_map<const Field*, FieldIndex> indexes_;
  std::vector<std::pair<Type*, const Recipe*>> types_;
  absl::flat_hash_map<std::pair<Composition, absl::Span<const Type* const>>, const Type*> merges_;
  std::vector<const Type*> members_;
  // By type index: the number of the last Merge() pass that saw the type. This finds duplicate
  // members in linear time.
  std::vector<uint32_t> taken_in_;
  uint32_t merge_calls_ = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_TYPE_STORE_H_
