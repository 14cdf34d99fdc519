#include "core/diff/blind_spots.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace apimeta::diff {

std::vector<std::string> BlindSpotsOf(const Snapshot& after, bool classifies, int warnings) {
  int64_t unknown = 0;
  for (const Endpoint& endpoint : after) {
    for (const auto& [method, exchange] : endpoint.methods)
      unknown += exchange.returns_undeclared_data();
  }
  std::vector<std::string> spots;
  if (unknown > 0)
    spots.push_back(
        absl::StrCat("the data of ", Counted(unknown, "call"), " whose schema declares none"));
  if (warnings > 0)
    spots.push_back(absl::StrCat("what is left out with ", Counted(warnings, "warning")));
  spots.emplace_back(classifies
                         ? "requests, parameters, headers and errors, except for personal data"
                         : "requests, parameters, headers, errors and personal data");
  spots.emplace_back("servers, scopes and the names of media types");
  spots.emplace_back(
      "the keywords pattern, multipleOf, uniqueItems, not, contentSchema and "
      "unevaluatedProperties, the order of prefixItems, and a oneOf of required lists");
  return spots;
}

}  // namespace apimeta::diff
