#ifndef APIMETA_CORE_MODEL_TYPE_H_
#define APIMETA_CORE_MODEL_TYPE_H_

#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/list.h"
#include "core/document/document.h"

namespace apimeta {

class FieldIndex;
struct Type;

// A bit set of JSON Schema types, without null. Integer and number together are just kNumber.
using Kinds = uint8_t;
inline constexpr Kinds kString = 1 << 0;
inline constexpr Kinds kInteger = 1 << 1;
inline constexpr Kinds kNumber = 1 << 2;
inline constexpr Kinds kBoolean = 1 << 3;
inline constexpr Kinds kArray = 1 << 4;
inline constexpr Kinds kObject = 1 << 5;
// A schema that allows anything, such as `{}`. One that only constrains, such as
// `{required: [id]}`, has no kind at all.
inline constexpr Kinds kAnything = 1 << 6;
inline constexpr Kinds kScalars = kString | kInteger | kNumber | kBoolean;

constexpr Kinds WidenIntegers(Kinds kinds) { return kinds & kNumber ? kinds & ~kInteger : kinds; }

struct Field {
  std::string_view name;
  const Type* type = nullptr;
  // Its first declaration.
  Place place;
  bool required = false;
};

// The declared fields of an object: at least one, in document order. Types that only wrap another
// share its Object, so the address identifies a structure.
struct Object {
  Span<Field> fields;
  // Empty for an inline object.
  std::string_view component;
  Place place;
  // The schema that declares the object. For a merged object it is null, and `parts` has the
  // declared objects that were merged.
  const Type* schema = nullptr;
  Span<const Object*> parts;
  // Set for an object with many fields. See core/model/field_index.h.
  FieldIndex* index = nullptr;
};

// The bounds of a number, or of the length of a string or an array.
struct Range {
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
  // Whether each bound is exclusive.
  bool excludes_least = false;
  bool excludes_most = false;

  bool operator==(const Range&) const = default;
};

// What a schema says beyond its shape. See ReadOptions::type_details.
struct TypeDetails {
  Range value;
  Range length;
  Range items;
  // The members of its `oneOf` or `anyOf`, or the subtypes found through its discriminator.
  Span<const Type*> alternatives;
  // The property that tells them apart, if there is one.
  std::string_view discriminator;
  // The discriminator's `mapping`: each value, and the schema that it selects.
  Span<std::pair<std::string_view, const Value*>> mapping;
};

// A schema with its references followed and its composition flattened. Types refer to each
// other, possibly in cycles.
struct Type {
  bool is_mixed() const { return !std::has_single_bit(kinds) && kinds != 0; }
  bool is_nullable() const { return nullable.value_or(false); }
  // Whether a response can have a field of this type: false if it is only writeOnly.
  bool is_returned() const { return !write_only || read_only; }
  // The type of its elements if it is an array, else itself.
  const Type& element() const { return kinds == kArray && items != nullptr ? *items : *this; }
  // The example as text: a scalar as it is, anything else as JSON.
  std::optional<std::string> ExampleText() const {
    return example == nullptr ? std::nullopt : std::optional(ToText(*example));
  }

  // The types of an API are numbered from 0 without gaps, so this can index a vector.
  uint32_t index = 0;
  Kinds kinds = 0;
  // Unset if the document does not say.
  std::optional<bool> nullable;
  bool deprecated = false;
  bool read_only = false;
  bool write_only = false;
  // Treat it as an array, even if it may be an object too: among the members of its composition, an
  // array comes before any object with fields.
  bool array_first = false;
  // No schema declares it: it is the type of a value in an example.
  bool guessed = false;

  // Its fields, array elements and map values. Each is null if the schema declares none.
  const Object* object = nullptr;
  const Type* items = nullptr;
  const Type* map_values = nullptr;

  std::string_view format;
  std::string_view description;
  // The value of an extension such as `x-pii`: "true", "false" or a classification.
  std::string_view pii_mark;
  // The name of the component that this type is, or that it merely wraps, as `allOf: [$ref]` does.
  std::string_view component;
  // Without null. A value that is not a string is given as JSON text.
  Span<std::string_view> enum_values;
  // Required names that `object` lacks. Another member of a composition may declare them.
  Span<std::string_view> also_required;
  const Value* example = nullptr;
  // Null if the schema has no details, or ReadOptions::type_details is off.
  const TypeDetails* details = nullptr;
  Place place;
};

// The type inside any nested arrays and maps: the string of an array of maps of strings.
inline const Type& InnermostOf(const Type& type) {
  // An array may hold itself.
  constexpr int kMostLevels = 100;
  const Type* at = &type;
  for (int level = 0; level < kMostLevels && at->object == nullptr; ++level) {
    const Type* inner = at->kinds == kArray    ? at->items
                        : at->kinds == kObject ? at->map_values
                                               : nullptr;
    if (inner == nullptr) break;
    at = inner;
  }
  return *at;
}

// The name given to a record's `additionalProperties` where they are treated as a field.
inline constexpr std::string_view kFurtherKeys = "*";

// The type of a record's `additionalProperties`, or null.
inline const Type* FurtherValuesOf(const Object& record) {
  if (record.schema != nullptr) return record.schema->map_values;
  for (const Object* part : record.parts) {
    if (part->schema != nullptr && part->schema->map_values) return part->schema->map_values;
  }
  return nullptr;
}

// The object that one record of a body is: the body itself, or the element of a root array.
// Null if that has no fields.
inline const Object* RecordOf(const Type& body) {
  const Object* element = body.items == nullptr ? nullptr : body.items->object;
  return element != nullptr && (body.array_first || body.object == nullptr) ? element : body.object;
}

// For a body that is a map of records and has no fields of its own, that record. Else null.
inline const Object* MapRecordOf(const Type& body) {
  return body.map_values == nullptr || RecordOf(body) != nullptr ? nullptr
                                                                 : RecordOf(*body.map_values);
}

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_TYPE_H_
