#ifndef APIMETA_CORE_OPENAPI_SCHEMA_FACTS_H_
#define APIMETA_CORE_OPENAPI_SCHEMA_FACTS_H_

#include "core/model/diagnostics.h"
#include "core/model/type.h"
#include "core/model/type_store.h"
#include "core/openapi/openapi_version.h"
#include "core/openapi/schema_keywords.h"

namespace apimeta {

// The kind of a JSON value, or 0 for null.
Kinds KindOfValue(const Value& value);

// Reads into `type` the keywords that involve no other schema: kinds, nullability, enum values and
// annotations. Each version's syntax gives the same result, as `nullable: true` and
// `type: [string, "null"]` do.
void ReadSchemaFacts(const SchemaKeywords& keywords, OpenApiVersion version, TypeStore& store,
                     Diagnostics& diagnostics, Type& type);

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_SCHEMA_FACTS_H_
