#include "core/diff/blind_spots.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace apimeta::diff {
namespace {

// It has a body, or may have one that could not be read.
bool ReturnsUnknownData(const Exchange& exchange) {
  const Operation& operation = *exchange.call.operation;
  if (!exchange.data.empty() || exchange.call.is_webhook) return false;
  return operation.incomplete || std::ranges::any_of(operation.responses, [](const Response& r) {
           return r.body.offers_json || !r.body.media.empty();
         });
}

}  // namespace

std::vector<std::string> BlindSpotsOf(const Snapshot& after, bool classifies, int warnings) {
  int64_t unknown = 0;
  for (const Endpoint& endpoint : after) {
    for (const auto& [method, exchange] : endpoint.methods) unknown += ReturnsUnknownData(exchange);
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
  spots.emplace_back("servers, scopes, pattern, multipleOf, uniqueItems and not");
  return spots;
}

}  // namespace apimeta::diff
