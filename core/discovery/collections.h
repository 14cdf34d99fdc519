#ifndef APIMETA_CORE_DISCOVERY_COLLECTIONS_H_
#define APIMETA_CORE_DISCOVERY_COLLECTIONS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "core/model/api.h"
#include "core/resource/entity.h"

namespace apimeta::discovery {

// The collections that share a noun, such as /users and /teams/{id}/users.
using Namesakes = std::vector<const Entity*>;

// The noun for a record, from its component's name: "SimpleUserResponse" gives "user". Merged
// alternatives, such as Customer and DeletedCustomer, take the first name. Empty for an inline
// record.
std::string NounOfClass(const Object& record);

// The noun for a collection's records, from its path: "/users", "/users/list" and "/getUsers" give
// "user". Empty if the entity is not a collection, or has no key.
std::string NounOfCollection(const Entity& entity);

// Whether it is the record of whoever calls, as "/me" is.
bool IsTheCaller(const Entity& entity);

// Whether its records hold the id of a `noun` beside a key of their own, as /project_users and a
// list of memberships hold a "user_id". They are then not those records themselves.
bool OnlyLinksTo(const Entity& entity, std::string_view noun);

// Whether they are paths to one collection, as /contacts, /contacts/all and /contact/{id} are.
bool HaveOneHome(const Entity& a, const Entity& b);

// An index of the entities that a reference can point to: those with a key that list records
// (/users) or return one record (/users/{id}).
class Collections {
 public:
  // If `entities` cover only some of the API's paths, `all_paths` has all of them. Both must
  // outlive this object.
  Collections(std::span<const Entity> entities, std::span<const Path> all_paths);

  // The collections with this noun. This lookup and the next two return null if nothing matches.
  const Namesakes* Called(std::string_view noun) const;
  // The collections of this record's class, or of a similarly named one (SimpleUser for User).
  const Namesakes* OfRecord(const Object& record) const;
  const Namesakes* OfPeople() const;

  // The one path with this noun that picks a record by an id, and has no field for that id.
  const Namesakes* Picked(std::string_view noun) const;

  // Whether any entity's path has this noun, even if the entity is not a collection.
  bool Knows(std::string_view noun) const { return nouns_.contains(noun); }

  // Whether a collection has a longer name with this ending, as "labdocument" has "document".
  bool HasNameEndingIn(std::string_view noun) const;

  // Which of `namesakes` a field of `child` refers to, or null if there is no clear choice.
  const Entity* ParentOf(const Entity& child, const Namesakes& namesakes) const;
  // The same, among those of them that fit.
  const Entity* ParentOf(const Entity& child, const Namesakes& namesakes,
                         absl::FunctionRef<bool(const Entity*)> fits) const;

 private:
  const Namesakes* FindUsers() const;
  void NoteSingular(const Entity& entity);
  void NoteIfAbsent(PathShape path);
  // Whether a path with the same noun, which is not indexed here, is at least as likely as `parent`
  // to be the child's parent.
  bool IsNamesakeOfAbsent(const Entity& parent, const Entity& child) const;

  absl::flat_hash_map<std::string, Namesakes> by_noun_;
  absl::flat_hash_map<std::string, Namesakes> by_kind_;
  absl::flat_hash_map<const Object*, Namesakes> by_record_;
  // Keyed by the noun in the name of the key field or path parameter: "conv" for
  // "/conversations/{convId}".
  absl::flat_hash_map<std::string, Namesakes> by_alias_;
  // The entities that pass IsTheCaller().
  Namesakes callers_;
  // What stands for the users if nothing is called so. May be `callers_`, or null.
  const Namesakes* users_ = nullptr;
  // Every name of a collection, written backwards and sorted.
  std::vector<std::string> reversed_names_;
  // Weaker matches, such as "/account", which count only if no collection has their noun.
  absl::flat_hash_map<std::string, Namesakes> last_resorts_;
  // The candidates for Picked(), by noun.
  absl::flat_hash_map<std::string, Namesakes> keyless_;
  absl::flat_hash_set<std::string> nouns_;
  // For each collection's path, the parameter that selects one of its records.
  absl::flat_hash_map<std::string_view, std::string_view> picked_by_;
  absl::flat_hash_map<std::string, std::vector<PathShape>> absent_;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_COLLECTIONS_H_
