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
  // The fields come from `record`, and the record's name from `namesake`, which is often the same.
  Surroundings(const Object& record, const Object& namesake)
      : record_(record), namesake_(namesake) {}

  std::string_view component() const { return namesake_.component; }
  // The record's name, and the noun in it that says what the record holds: "UserResponse", "user".
  std::string_view Name() const;
  std::string_view Subject();

  // Checks the conditions of a matched rule. Returns nothing if the next match should be tried, and
  // an empty verdict if the field is ruled out.
  std::optional<Verdict> Weigh(const NameMatch& match, Verdict::Sign sign);

  // Records the fields classified so far, for rules with Rule::beside. Returns whether that added
  // anything.
  bool AddNeighbours(std::span<const Verdict> verdicts);

  // Whether another field of the record is known to have this classification.
  bool HasNeighbour(std::string_view classification);

  // Set by Weigh() and HasNeighbour() when the result depends on other fields' classifications, so
  // that the caller can try the field again after AddNeighbours().
  bool wants_neighbours = false;

 private:
  // The entry of Rule::contexts that fits the field, or empty.
  std::string_view ContextOf(const NameMatch& match);
  // The name of the record's first field that is in the space-separated list `names`, or empty.
  std::string_view FieldAmong(std::string_view names);
  // Whether the field is about the record itself, as "email" is and "ownerEmail" is not.
  bool IsOwn(const Words& name);

  const Object& record_;
  const Object& namesake_;
  std::optional<std::string> subject_;
  // A cache of FieldAmong(), keyed by the address of the list.
  absl::InlinedVector<std::pair<const char*, std::string_view>, 2> searches_;
  // The classifications of the record's fields, and of only those fields that pass IsOwn().
  absl::InlinedVector<std::string_view, 8> neighbours_;
  absl::InlinedVector<std::string_view, 8> own_neighbours_;
  // A classification and the first word of a field that has it: ADDRESS and "payee".
  absl::flat_hash_set<std::pair<std::string_view, std::string>> groups_;
};

// The component's name, or else that of the property or path that holds the record.
std::string_view NameOfRecord(const Object& record);

// Whether the records' names show that they are different things. True for "Crew" and "Employee",
// and false for "InlineResponse200" and "Employee".
bool IsOtherThing(const Object& before, const Object& after);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_SURROUNDINGS_H_
