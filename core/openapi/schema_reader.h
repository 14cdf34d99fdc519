#ifndef APIMETA_CORE_OPENAPI_SCHEMA_READER_H_
#define APIMETA_CORE_OPENAPI_SCHEMA_READER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/model/diagnostics.h"
#include "core/model/naming.h"
#include "core/model/type_store.h"
#include "core/openapi/openapi_version.h"
#include "core/openapi/references.h"
#include "core/openapi/schema_keywords.h"
#include "core/openapi/subtypes.h"

namespace apimeta {

// Turns schemas into types and recipes. Each is read once, from a queue, so neither cycles nor
// long chains need recursion.
class SchemaReader {
 public:
  // With `reads_details`, types get their TypeDetails.
  SchemaReader(OpenApiVersion version, bool reads_details, References& references,
               const Naming& naming, TypeStore& store, Diagnostics& diagnostics)
      : version_(version),
        reads_details_(reads_details),
        references_(references),
        naming_(naming),
        store_(store),
        diagnostics_(diagnostics),
        subtypes_(naming.components(), references) {}

  // The type of a schema, which is blank until ReadQueued(). A `$ref` is its target's type.
  const Type* TypeOf(Place schema) { return Intern(schema, false); }
  // The same, from the string value of a `$ref`.
  const Type* TypeOfTarget(Place reference);

  // A type that allows anything.
  const Type* Unknown(Place place);

  // Reads the schemas that were asked for, and all that they lead to.
  void ReadQueued();

 private:
  const Type* Intern(Place schema, bool is_target);
  uint32_t& SlotOf(Place schema);

  // The type of a schema without its subtypes' fields, as a subtype inherits it.
  const Type* WithoutSubtypes(Place schema);
  const Type* TypeOfPart(Place part, bool is_inherited);

  void Read(Type& type);
  // Reads the schema together with its subtypes. Returns false, without filling `type`, if it has
  // no subtypes or too many.
  bool ReadWithSubtypes(Type& type);
  void ReadDetails(const SchemaKeywords& keywords, std::span<const Type* const> alternatives,
                   Type& type);
  void ReadOwnKeywords(const SchemaKeywords& keywords, Type& type);
  void ReadFields(const SchemaKeywords& keywords, Type& type);
  void ReadComposition(const SchemaKeywords& keywords, Type& type);
  // Appends the types of the elements or members of `container`, which may be null.
  void AppendTypes(const Value* container, Value::Kind kind, Place schema,
                   std::vector<const Type*>& types);
  // Null if there are no members.
  const Type* Alternatives(std::span<const Type* const> members, Place place);

  OpenApiVersion version_;
  bool reads_details_;
  References& references_;
  const Naming& naming_;
  TypeStore& store_;
  Diagnostics& diagnostics_;
  Subtypes subtypes_;
  absl::flat_hash_map<const Value*, const Type*> without_subtypes_;

  // For each value of each document: 0, kFollowing, or the index of its type plus 1.
  absl::flat_hash_map<const Document*, std::vector<uint32_t>> slots_;
  std::vector<Type*> queue_;
  size_t next_in_queue_ = 0;
  std::vector<Field> fields_;
  absl::flat_hash_set<std::string_view> required_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_SCHEMA_READER_H_
