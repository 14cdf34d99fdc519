#ifndef APIMETA_CORE_SQL_HOCON_HOCON_RESOLVER_H_
#define APIMETA_CORE_SQL_HOCON_HOCON_RESOLVER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "core/sql/hocon/hocon_graph.h"
#include "core/sql/hocon/hocon_value.h"

namespace apimeta::sql {

// Evaluates the rules that `root` needs, each once, and writes the result out as a tree.
absl::StatusOr<HoconValue> ResolveHocon(HoconGraph& graph, HoconNode& root, std::string_view name,
                                        const HoconVariables& variables);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_HOCON_HOCON_RESOLVER_H_
