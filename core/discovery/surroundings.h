#ifndef APIMETA_CORE_DISCOVERY_SURROUNDINGS_H_
#define APIMETA_CORE_DISCOVERY_SURROUNDINGS_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "core/discovery/rule.h"
#include "core/discovery/rule_index.h"
#include "core/discovery/verdict.h"
#include "core/model/type.h"
#include "core/resource/words.h"

namespace apimeta::discovery {

// What the rules may ask about a field's record. The answers are computed lazily.
class Surroundings {
 public:
  // `record` counts as being called what `namesake` is.
  Surroundings(const Object& record, const Object& namesake)
      : record_(record), namesake_(namesake) {}

  std::string_view component() const { return namesake_.component; }
  // What the record is called, and the last word of that which says what it holds.
  std::string_view Name() const;
  std::string_view Subject();

  // Nothing if the match does not decide, and an empty verdict if it rules the field out.
  std::optional<Verdict> Weigh(const NameMatch& match, Verdict::Sign sign);

  // Lets the classified fields vouch for others. Returns whether any of them is new.
  bool AddNeighbours(std::span<const Verdict> verdicts);

  // Set by Weigh() when a neighbour would have decided.
  bool wants_neighbours = false;

 private:
  // The word that says whose the field is, as the rule's contexts would have it, or empty.
  std::string_view ContextOf(const NameMatch& match);
  // The name of a field of the record that is in this list of a rule, or empty.
  std::string_view FieldAmong(std::string_view names);
  // Whether the field is about the record itself, as "email" is and "ownerEmail" is not.
  bool IsOwn(const Words& name);

  const Object& record_;
  const Object& namesake_;
  std::optional<std::string> subject_;
  // What FieldAmong() has found, by the list.
  absl::InlinedVector<std::pair<const char*, std::string_view>, 2> searches_;
  // The classifications of its fields, and of those that are its own.
  absl::InlinedVector<std::string_view, 8> neighbours_;
  absl::InlinedVector<std::string_view, 8> own_neighbours_;
  // A classification and the first word of a field that has it: ADDRESS and "payee".
  absl::flat_hash_set<std::pair<std::string_view, std::string>> groups_;
};

// The component's name, or else that of the property or path that holds the record.
std::string_view NameOfRecord(const Object& record);

// Whether their names say that they are different things, as "Crew" and "Employee" do, and as
// "InlineResponse200" and "Employee" do not.
bool IsOtherThing(const Object& before, const Object& after);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_SURROUNDINGS_H_
