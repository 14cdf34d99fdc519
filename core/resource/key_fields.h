#ifndef APIMETA_CORE_RESOURCE_KEY_FIELDS_H_
#define APIMETA_CORE_RESOURCE_KEY_FIELDS_H_

#include <string_view>

#include "core/model/type.h"

namespace apimeta {

// kString, kInteger or both if the field can hold a key or a list of keys, else 0. A field that
// holds either an id or the whole object counts as the id.
Kinds KeyKindsOf(const Field& field);

// The field that can be a key and whose name Squeezed() turns into `noun`, or null.
const Field* FindKeyField(const Object& record, std::string_view noun);

// The field of `record` that a path parameter stands for, or null. `entity_noun` says what the
// record is: for "pet", the parameter "petId" finds the field "petId" or "id".
const Field* FieldOfParameter(const Object& record, std::string_view entity_noun,
                              std::string_view parameter);

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_KEY_FIELDS_H_
