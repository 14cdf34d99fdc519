#ifndef APIMETA_CORE_RESOURCE_ENTITY_H_
#define APIMETA_CORE_RESOURCE_ENTITY_H_

#include <string>
#include <string_view>
#include <vector>

#include "core/model/api.h"
#include "core/resource/path_shape.h"

namespace apimeta {

// A catalog dataset or a table, in the form in which its keys and references are guessed.
struct Entity {
  std::string_view name;
  std::vector<const Path*> paths;
  // The shape of the first of `paths`.
  PathShape path;
  // The type of one row, and the field names that lead to it from the body, such as "data.items.".
  const Object* record = nullptr;
  std::string prefix;
  // The whole body, and the records that its other operations take or return. Only a catalog
  // shows their fields.
  const Object* body = nullptr;
  std::vector<const Object*> other_records;
  // `is_read`: the rows can be fetched, usually with a GET. `is_list`: one response has many rows.
  bool is_read = false;
  bool is_list = false;
  // What the rows are, if the path does not say, such as the name of an exploded property.
  std::string_view noun;

  // Found by FindPrimaryKeys(). `subject` is the noun for its records: "order" for /orders/search.
  std::string subject;
  std::vector<std::string> primary_key;
  double key_score = 0;
  std::string_view key_evidence;
  // The primary key, if that is one field of the record.
  const Field* key = nullptr;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_ENTITY_H_
