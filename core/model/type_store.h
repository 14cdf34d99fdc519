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

// How members make one type.
enum class Composition : uint8_t {
  kAllOf,
  // anyOf and oneOf.
  kAlternatives,
  // One thing as several operations describe it. Like alternatives, but the first one leads, and
  // an untyped one adds nothing.
  kViews,
};

// What a composed type is made from. The type is blank until it is settled.
struct Recipe {
  Type* type = nullptr;
  Composition composition = Composition::kAllOf;
  std::span<const Type* const> members;
  // The member that holds the schema's own keywords, which outrank those of the others.
  const Type* own = nullptr;
  // The last member, if that stands for `then`, `else` and `dependentSchemas`. It only adds
  // optional fields.
  const Type* conditional = nullptr;
  // `conditional` stands for the subtypes of the member before it.
  bool lists_subtypes = false;
  // 0 if a schema declares it. Otherwise it comes from Merge(), with this many levels of merging.
  int merge_depth = 0;
};

// Owns the types of one API and all that they point to, apart from the documents.
class TypeStore {
 public:
  Type* NewType(Place place);
  void AddRecipe(Recipe recipe);

  // The type, not yet settled, that is made of `members`. Equal requests give one type, and
  // there are finitely many, so merging recursive types ends.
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
  // By the first of the fields, which objects may share.
  absl::node_hash_map<const Field*, FieldIndex> indexes_;
  std::vector<std::pair<Type*, const Recipe*>> types_;
  absl::flat_hash_map<std::pair<Composition, absl::Span<const Type* const>>, const Type*> merges_;
  std::vector<const Type*> members_;
  // By type index: the last Merge() call that took the type, which finds repeats in linear time.
  std::vector<uint32_t> taken_in_;
  uint32_t merge_calls_ = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_TYPE_STORE_H_
