#ifndef APIMETA_CORE_SQL_HOCON_HOCON_BINDER_H_
#define APIMETA_CORE_SQL_HOCON_HOCON_BINDER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "core/sql/hocon/hocon_graph.h"
#include "core/sql/hocon/hocon_parser.h"

namespace apimeta::sql {

// Builds the graph of a parsed file: it merges repeated keys, and links each substitution to the
// nodes that it may refer to. Returns the root object. The nodes point into the strings of `file`.
absl::StatusOr<HoconNode*> BindHocon(const HoconPiece& file, std::string_view name,
                                     HoconGraph& graph);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_HOCON_HOCON_BINDER_H_
