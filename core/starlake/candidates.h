#ifndef APIMETA_CORE_STARLAKE_CANDIDATES_H_
#define APIMETA_CORE_STARLAKE_CANDIDATES_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/starlake.pb.h"
#include "core/base/budget.h"
#include "core/model/api.h"
#include "core/starlake/config/rules.h"
#include "core/starlake/merge/directives.h"

namespace apimeta::starlake {

// A record that a route wants as a table, before name collisions are resolved.
struct Candidate {
  // "GET '/pets'", with the property if it is exploded.
  std::string Describe() const;

  std::string name;
  // The configuration gave the name.
  bool forced = false;
  const Object* record = nullptr;
  // If the response may be one kind of record or an array of another kind: the kind that is not
  // `record`. Else null.
  const Object* other_record = nullptr;
  // The response or the exploded property is an array of records.
  bool is_list = false;
  std::string_view comment;
  Route* route = nullptr;
  const Path* path = nullptr;
  const Operation* operation = nullptr;
  // If the route's `explode` made this table from a nested property: the names that lead to that
  // property, joined by '_'. Else empty.
  std::string property;
  // The same as a JSON Pointer from the response's record.
  std::string property_pointer;
  // With the option `records`: the fields that lead from the response to the record.
  std::vector<const Field*> way;
};

struct DomainCandidates {
  std::string name;
  // In the order of the routes, then of the document.
  std::vector<Candidate> candidates;
  // It is named after the API, not by the configuration.
  bool is_default = false;
};

// Applies the routes to the API. A path that gives no candidate gets a diagnostic.
absl::StatusOr<std::vector<DomainCandidates>> FindCandidates(Api& api, std::span<DomainRules> rules,
                                                             const v1::StarlakeOptions& options,
                                                             const RecordPointers& pointers,
                                                             Budget& budget);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_CANDIDATES_H_
