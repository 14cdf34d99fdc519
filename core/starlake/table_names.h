#ifndef APIMETA_CORE_STARLAKE_TABLE_NAMES_H_
#define APIMETA_CORE_STARLAKE_TABLE_NAMES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/output/unique_names.h"
#include "core/starlake/merge/likeness.h"

namespace apimeta::starlake {

// Callbacks that return the traits of a table or of an existing file. A missing file has no traits.
using TraitsOfTable = absl::FunctionRef<absl::StatusOr<Traits>(size_t index)>;
using TraitsOfFile = absl::FunctionRef<absl::StatusOr<Traits>(const std::string& name)>;

struct ChosenName {
  std::string name;
  // False if a more similar file may be among those that the table was not compared with.
  bool is_sure = true;
};

// Names several tables that all want the name `wanted`. `fallbacks` has each table's second choice.
//
// A table takes the name of the existing file that is most similar to it, since the user's settings
// are there. The first remaining table gets `wanted`, if that is free, and the others their
// fallbacks. `names` must have every wanted name of the domain already.
absl::StatusOr<std::vector<ChosenName>> NameTables(const std::string& wanted,
                                                   const std::vector<std::string>& fallbacks,
                                                   TraitsOfTable table, TraitsOfFile file,
                                                   UniqueNames& names);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_TABLE_NAMES_H_
