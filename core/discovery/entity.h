#ifndef APIMETA_CORE_DISCOVERY_ENTITY_H_
#define APIMETA_CORE_DISCOVERY_ENTITY_H_

#include <string>
#include <string_view>
#include <vector>

#include "apimeta/v1/guess.pb.h"
#include "core/model/api.h"

namespace apimeta::discovery {

// A dataset or a table, as keys see it.
struct Entity {
  std::string_view name;
  std::vector<const Path*> paths;
  // One of its rows, and the names that lead to that, each followed by '.'.
  const Object* record = nullptr;
  std::string prefix;
  // It can be loaded with a GET; and that gives many rows.
  bool is_read = false;
  bool is_list = false;
  // What the rows are, if the path does not say.
  std::string_view noun;

  // Found by FindKeys().
  std::vector<std::string> primary_key;
  v1::Guess key_guess;
};

// Whether an envelope would call its rows this, as "data" or "items".
bool NamesContent(std::string_view name);

// Goes from an envelope such as {data: [...], next: ...} to the record inside.
void SeeThroughEnvelope(Entity& entity);

// What a path says about its rows.
struct PathShape {
  explicit PathShape(std::string_view path);

  // Without versions, with "{}" for each parameter: "/customers/{}/orders/{}".
  std::string shape;
  // The same without the parameters at its end.
  std::string collection;
  // The last segment of that, as NounOf() has it.
  std::string noun;
  // The last of the parameters at its end, if any.
  std::string_view own_parameter;
  // The starts of `shape` that end in a parameter and come before `noun`, the longest first.
  struct Ancestor {
    std::string shape;
    std::string collection;
    std::string_view parameter;
  };
  std::vector<Ancestor> ancestors;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_ENTITY_H_
