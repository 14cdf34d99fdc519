#ifndef APIMETA_CORE_MODEL_NAMING_H_
#define APIMETA_CORE_MODEL_NAMING_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/document/document_set.h"
#include "core/model/type.h"

namespace apimeta {

// What schemas are called, from where they stand.
class Naming {
 public:
  // A schema that the main document's components name with a `$ref` into another file gets that
  // name, so moving a component to a file changes no name.
  explicit Naming(DocumentSet& documents);

  // The main document's map of named schemas. Its value is null if there is none.
  Place components() const { return components_; }

  // The names in that map.
  std::vector<std::string_view> DeclaredNames() const;

  // The name of the target of a `$ref`, or empty if it is an inline schema.
  std::string ComponentName(Place target) const;

  // The names on the way to a declaration, joined by ':': "Order", "Order:lines", "/orders:data",
  // "stock.yaml:Item". Nothing else in the document affects it. It has no '#' and no '~', and is
  // nearly always unique.
  std::string StableName(const Object& object) const;

  // One name as it stands in a stable name.
  static std::string Escape(std::string_view name);

 private:
  std::string StableName(Place place) const;

  const Document* main_;
  bool is_swagger_;
  Place components_;
  absl::flat_hash_map<const Value*, std::string_view> aliases_;
};

// The nearest name around a schema: its property's or component's, or the last word of its path.
// A name that `is_vague` takes gives way to one further out.
std::string_view HolderName(Place schema, bool (*is_vague)(std::string_view) = nullptr);
// The same for the schema that declares a field.
std::string_view OwnerName(Place field);

// The value that holds the one at `place`. The root has none.
Place Outer(Place place);

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_NAMING_H_
