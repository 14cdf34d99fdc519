#ifndef APIMETA_CORE_DISCOVERY_COLLECTIONS_H_
#define APIMETA_CORE_DISCOVERY_COLLECTIONS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/model/api.h"
#include "core/resource/entity.h"

namespace apimeta::discovery {

// The collections that go by one noun.
using Namesakes = std::vector<const Entity*>;

// What a class's records are: "SimpleUserResponse" gives "user". Of alternatives such as a customer
// and a deleted one, the first's. Empty for an inline record.
std::string KindOf(const Object& record);

// What the records of a collection are by its path: "/users", "/users/list" and "/getUsers" give
// "user". Empty if the entity is no collection, or has no key.
std::string NounOfCollection(const Entity& entity);

// The entities that a reference can lead to: those that list records with a key, or pick one.
class Collections {
 public:
  // If `entities` are a selection, `all_paths` are the API's. Both must outlive this.
  Collections(std::span<const Entity> entities, std::span<const Path> all_paths);

  // Each is null if there is none.
  const Namesakes* Called(std::string_view noun) const;
  // Those of its class, or of a variant of that.
  const Namesakes* OfRecord(const Object& record) const;
  const Namesakes* OfPeople() const;

  // Whether the API has a path or a class of that noun.
  bool Knows(std::string_view noun) const { return nouns_.contains(noun); }

  // The one that a field of `child` means, or null if none is the evident one.
  const Entity* ParentOf(const Entity& child, const Namesakes& namesakes) const;

 private:
  void NoteSingular(const Entity& entity);
  void NoteIfAbsent(PathShape path);
  // Whether a collection that is no entity is at least as likely to be the parent.
  bool IsNamesakeOfAbsent(const Entity& parent, const Entity& child) const;

  absl::flat_hash_map<std::string, Namesakes> by_noun_;
  absl::flat_hash_map<std::string, Namesakes> by_kind_;
  absl::flat_hash_map<const Object*, Namesakes> by_record_;
  // By what their key, or the parameter that picks one, calls them: "conv" for
  // "/conversations/{convId}".
  absl::flat_hash_map<std::string, Namesakes> by_alias_;
  // By noun, those that count only if no collection has that noun.
  absl::flat_hash_map<std::string, Namesakes> last_resorts_;
  absl::flat_hash_set<std::string> nouns_;
  // The parameter that picks a record, by the collection.
  absl::flat_hash_map<std::string_view, std::string_view> picked_by_;
  absl::flat_hash_map<std::string, std::vector<PathShape>> absent_;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_COLLECTIONS_H_
