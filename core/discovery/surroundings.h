#ifndef APIMETA_CORE_DISCOVERY_SURROUNDINGS_H_
#define APIMETA_CORE_DISCOVERY_SURROUNDINGS_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "core/discovery/rule_index.h"
#include "core/discovery/verdict.h"
#include "core/model/type.h"

namespace apimeta::discovery {

// What the rules may ask about a field's record. Each answer is found only if one does.
class Surroundings {
 public:
  // `record` counts as being called what `namesake` is.
  Surroundings(const Object& record, const Object& namesake)
      : record_(record), namesake_(namesake) {}

  std::string_view component() const { return namesake_.component; }

  // Nothing if the match does not decide, and an empty verdict if it rules the field out.
  std::optional<Verdict> Weigh(const NameMatch& match, Verdict::Sign sign);

  // Lets the classified fields vouch for others. Returns whether any classification is new.
  bool AddNeighbours(std::span<const Verdict> verdicts);

  // Set by Weigh() when a neighbour would have decided.
  bool wants_neighbours = false;

 private:
  // The word that the record is named after.
  std::string_view Subject();
  bool HasRivalOf(const Rule& rule);

  const Object& record_;
  const Object& namesake_;
  std::optional<std::string> subject_;
  absl::InlinedVector<std::pair<const Rule*, bool>, 2> rivals_;
  absl::InlinedVector<std::string_view, 8> neighbours_;
};

// The component's name, or else that of the property or path that holds the record.
std::string_view NameOfRecord(const Object& record);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_SURROUNDINGS_H_
