#ifndef APIMETA_CORE_OPENAPI_SCHEMA_KEYWORDS_H_
#define APIMETA_CORE_OPENAPI_SCHEMA_KEYWORDS_H_

#include <string_view>

#include "core/document/value.h"

namespace apimeta {

// The keywords of one schema object that the model uses, found in one pass. Null if absent.
struct SchemaKeywords {
  explicit SchemaKeywords(const Value& schema);

  // The value for Type::pii_mark, or empty.
  std::string_view PiiMark() const;

  bool is_composed() const {
    return reference || all_of || any_of || one_of || then || otherwise || dependent_schemas;
  }

  const Value* type = nullptr;
  const Value* format = nullptr;
  const Value* description = nullptr;
  const Value* nullable = nullptr;
  const Value* deprecated = nullptr;
  const Value* read_only = nullptr;
  const Value* write_only = nullptr;
  const Value* example = nullptr;
  const Value* examples = nullptr;
  const Value* enumeration = nullptr;
  const Value* constant = nullptr;
  const Value* pii_mark = nullptr;
  // Swagger 2.0's `x-nullable`.
  const Value* x_nullable = nullptr;
  const Value* content_encoding = nullptr;
  const Value* discriminator = nullptr;

  const Value* properties = nullptr;
  const Value* required = nullptr;
  const Value* additional_properties = nullptr;
  const Value* pattern_properties = nullptr;
  const Value* items = nullptr;
  const Value* prefix_items = nullptr;

  // `$ref` or `$dynamicRef`.
  const Value* reference = nullptr;
  const Value* all_of = nullptr;
  const Value* any_of = nullptr;
  const Value* one_of = nullptr;
  const Value* then = nullptr;
  const Value* otherwise = nullptr;
  const Value* dependent_schemas = nullptr;

  // Whether any keyword restricts the value, rather than only describing it.
  bool restricts = false;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_SCHEMA_KEYWORDS_H_
