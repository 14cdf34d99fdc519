#ifndef APIMETA_CORE_OPENAPI_SUBTYPES_H_
#define APIMETA_CORE_OPENAPI_SUBTYPES_H_

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/document/document.h"
#include "core/openapi/references.h"

namespace apimeta {

// The subtypes that a schema has only through a discriminator: those of its mapping, and the
// components that extend it by allOf. A schema that lists its subtypes in a oneOf or anyOf needs
// only those of its mapping that the list lacks.
class Subtypes {
 public:
  // `components` is the main document's map of named schemas; its value is null if there is none.
  // The named schemas of the other loaded documents are indexed too.
  Subtypes(Place components, References& references);

  // Whether `schema`, which must not be a `$ref`, may have subtypes. This reads no other document.
  bool MayHave(const Value& schema) const;
  // Whether a component extends, directly or indirectly, a schema that has a discriminator.
  bool Inherits(const Value& schema) const { return inheriting_.contains(&schema); }

  // A schema with more subtypes is a base of everything, such as Microsoft Graph's `entity`. Adding
  // their fields would bring the whole API into each place that uses it.
  static constexpr size_t kMostSubtypes = 256;

  // The direct and indirect subtypes, nearest first. The search stops soon after kMostSubtypes.
  std::vector<Place> Of(Place schema);

  // Each value of the discriminator's `mapping`, and the schema that it selects.
  using Mapped = std::pair<std::string_view, const Value*>;
  std::vector<Mapped> MappingOf(Place schema);

 private:
  // Fills `children_`, and appends to `bases` each extended schema that has a discriminator but no
  // oneOf or anyOf.
  void IndexChildren(Place components, std::vector<const Value*>& bases);
  void AppendMapped(Place schema, std::vector<Place>& found);
  std::optional<Place> Target(Place name_or_reference);

  Place components_;
  References& references_;
  // By the schema that they extend.
  absl::flat_hash_map<const Value*, std::vector<Place>> children_;
  absl::flat_hash_set<const Value*> inheriting_;
  // Filled when a mapping first has a bare name.
  absl::flat_hash_map<std::string_view, const Value*> by_name_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_SUBTYPES_H_
