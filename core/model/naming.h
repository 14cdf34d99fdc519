#ifndef APIMETA_CORE_MODEL_NAMING_H_
#define APIMETA_CORE_MODEL_NAMING_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/document/document_set.h"
#include "core/model/type.h"

namespace apimeta {

// Derives the names of schemas from their positions in the documents.
class Naming {
 public:
  // If a component of the main document is a `$ref` into another file, its target gets the
  // component's name. So moving a component to a file changes no name.
  explicit Naming(DocumentSet& documents);

  // The main document's map of named schemas. Its value is null if there is none.
  Place components() const { return components_; }

  // The names in that map.
  std::vector<std::string_view> DeclaredNames() const;

  // The name of the target of a `$ref`, or empty if it is an inline schema.
  std::string ComponentName(Place target) const;

  // The names on the path to the object's declaration, joined by ':': "Order", "Order:lines",
  // "/orders:data", "stock.yaml:Item". Edits elsewhere in the document do not change it. It has no
  // '#' and no '~', and is nearly always unique.
  std::string StableName(const Object& object) const;

  // Escapes one name for use as a part of a stable name.
  static std::string Escape(std::string_view name);

 private:
  std::string StableName(Place place) const;

  const Document* main_;
  bool is_swagger_;
  Place components_;
  absl::flat_hash_map<const Value*, std::string_view> aliases_;
};

// The name of the nearest property or component that holds a schema, or else the last fixed segment
// of its path, or else its file's name. If `is_vague` is true of a name, such as "data", a name
// further out is preferred.
std::string_view HolderName(Place schema, bool (*is_vague)(std::string_view) = nullptr);
// The same for the schema that declares a field.
std::string_view OwnerName(Place field);

// The parent of the value at `place`. For the root, the result's `value` is null.
Place Outer(Place place);

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_NAMING_H_
