#include "core/openapi/schema_facts.h"

#include <string_view>

#include "absl/container/inlined_vector.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/model/numbers.h"

namespace apimeta {
namespace {

bool IsTrue(const Value* value) { return value != nullptr && value->is_true(); }
bool HasMembers(const Value* value) { return value != nullptr && value->size() > 0; }

Kinds KindNamed(std::string_view name) {
  if (name == "string") return kString;
  if (name == "object") return kObject;
  if (name == "integer") return kInteger;
  if (name == "array") return kArray;
  if (name == "boolean") return kBoolean;
  return name == "number" ? kNumber : 0;
}

void ReadTypeName(const Value& name, Diagnostics& diagnostics, Type& type) {
  if (const Kinds kind = KindNamed(name.text())) {
    type.kinds |= kind;
  } else if (name.text() == "null") {
    type.nullable = true;
  } else {
    diagnostics.Warn(v1::DIAGNOSTIC_CODE_INVALID_VALUE, type.place.At(name),
                     absl::StrCat(Quoted(ToText(name)),
                                  " is no type. Use string, integer, number, boolean, array, "
                                  "object or null."));
  }
}

// Returns the kinds of the values.
Kinds ReadEnum(const SchemaKeywords& keywords, TypeStore& store, Type& type) {
  Kinds kinds = 0;
  bool has_null = false;
  absl::InlinedVector<std::string_view, 16> values;
  const auto add = [&](const Value& value) {
    kinds |= KindOfValue(value);
    if (value.kind() == Value::Kind::kNull) {
      has_null = true;
    } else {
      values.push_back(value.is_container() ? store.KeepText(ToText(value)) : value.text());
    }
  };
  if (keywords.constant != nullptr) {
    add(*keywords.constant);
  } else if (keywords.enumeration != nullptr && keywords.enumeration->is_array()) {
    for (const Value& value : *keywords.enumeration) add(value);
  }
  if (has_null) type.nullable = type.nullable.value_or(true);
  type.enum_values = store.Keep<std::string_view>(values);
  return kinds;
}

// The kinds that a schema's structure implies.
Kinds ImpliedKinds(const SchemaKeywords& keywords) {
  Kinds kinds = keywords.items || keywords.prefix_items ? kArray : 0;
  const bool is_map =
      keywords.pattern_properties || IsTrue(keywords.additional_properties) ||
      (keywords.additional_properties && keywords.additional_properties->is_object());
  if (HasMembers(keywords.properties) || (kinds == 0 && (keywords.properties || is_map))) {
    kinds |= kObject;
  }
  return kinds;
}

// Others, such as "quoted-printable", leave text as text.
std::string_view FormatOfEncoding(std::string_view encoding) {
  if (absl::StartsWithIgnoreCase(encoding, "base")) return "byte";
  return absl::EqualsIgnoreCase(encoding, "binary") ? "binary" : "";
}

}  // namespace

Kinds KindOfValue(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::kNull:
      return 0;
    case Value::Kind::kBoolean:
      return kBoolean;
    case Value::Kind::kInteger:
      return kInteger;
    case Value::Kind::kReal:
      return kNumber;
    case Value::Kind::kString:
      return kString;
    case Value::Kind::kArray:
      return kArray;
    case Value::Kind::kObject:
      return kObject;
  }
  return 0;
}

void ReadSchemaFacts(const SchemaKeywords& keywords, OpenApiVersion version, TypeStore& store,
                     Diagnostics& diagnostics, Type& type) {
  const bool is_swagger = version == OpenApiVersion::k20;
  const Value* nullable =
      is_swagger && keywords.x_nullable ? keywords.x_nullable : keywords.nullable;
  if (nullable != nullptr && nullable->kind() == Value::Kind::kBoolean)
    type.nullable = nullable->is_true();
  if (keywords.type != nullptr && keywords.type->is_array()) {
    for (const Value& name : *keywords.type) ReadTypeName(name, diagnostics, type);
  } else if (is_swagger && keywords.type != nullptr && keywords.type->text() == "file") {
    type.kinds = kString;
    type.format = "binary";
  } else if (keywords.type != nullptr) {
    ReadTypeName(*keywords.type, diagnostics, type);
  }
  const Kinds of_values = ReadEnum(keywords, store, type);
  const Kinds implied = ImpliedKinds(keywords);
  if (type.kinds == 0 || (type.kinds == kObject && implied == kArray)) {
    type.kinds = implied != 0 ? implied : of_values;
  }
  type.kinds = keywords.restricts ? WidenIntegers(type.kinds) : kAnything;

  if (keywords.format != nullptr && keywords.format->is_string()) {
    type.format = diagnostics.Fit(type.place.At(*keywords.format), kMaxNameBytes);
  }
  // A part of an allOf may only add a format to the type that another part has.
  const Value* parent = type.place.value->parent();
  const bool is_whole =
      type.kinds != 0 || (!keywords.is_composed() && !(parent && parent->key() == "allOf"));
  if (is_whole) ChooseNumberKind(type);
  if (is_whole && keywords.content_encoding != nullptr && (type.kinds & ~kString) == 0) {
    type.kinds = kString;
    if (type.format.empty()) type.format = FormatOfEncoding(keywords.content_encoding->text());
  }
  if (keywords.description != nullptr && keywords.description->kind() != Value::Kind::kNull) {
    type.description = diagnostics.Fit(type.place.At(*keywords.description));
  }
  type.pii_mark = keywords.PiiMark();
  type.deprecated = IsTrue(keywords.deprecated);
  type.read_only = IsTrue(keywords.read_only);
  type.write_only = IsTrue(keywords.write_only);
  type.example = keywords.example;
  if (type.example == nullptr && HasMembers(keywords.examples) && keywords.examples->is_array()) {
    type.example = &*keywords.examples->begin();
  }
  if (type.example != nullptr && type.example->kind() == Value::Kind::kNull) type.example = nullptr;
}

}  // namespace apimeta
