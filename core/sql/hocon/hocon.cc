#include "core/sql/hocon/hocon.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/config_checker.h"
#include "core/base/error.h"
#include "core/sql/hocon/hocon_binder.h"
#include "core/sql/hocon/hocon_graph.h"
#include "core/sql/hocon/hocon_limits.h"
#include "core/sql/hocon/hocon_parser.h"
#include "core/sql/hocon/hocon_resolver.h"

namespace apimeta::sql {

absl::StatusOr<HoconValue> ParseHocon(std::string_view text, std::string_view name,
                                      const HoconVariables& variables, std::string_view secret) {
  if (text.size() > kMaxHoconBytes)
    return ConfigError(name, 1, absl::StrCat("the file exceeds ", kMaxHoconBytes, " bytes"));
  if (text.find('\0') != std::string_view::npos)
    return ConfigError(name, 1, "the file is not UTF-8 text. Save it so");
  if (absl::StrContains(text, '\r') && !absl::StrContains(text, '\n'))
    return ConfigError(name, 1, "its lines end in CR alone. Save it with LF or CRLF");
  APIMETA_ASSIGN_OR_RETURN(const HoconPiece file, ParseHoconSyntax(text, name, secret));
  HoconGraph graph;
  APIMETA_ASSIGN_OR_RETURN(HoconNode* const root, BindHocon(file, name, graph));
  return ResolveHocon(graph, *root, name, variables);
}

}  // namespace apimeta::sql
