#include "core/inventory/system.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/base/uri.h"
#include "core/discovery/traffic.h"
#include "core/resource/words.h"

namespace apimeta::inventory {

std::string SystemOf(const Api& api) {
  // Under these, as under "co.uk", each name has an owner of its own.
  constexpr std::string_view kShared =
      "co com org net gov ac edu herokuapp azurewebsites appspot rapidapi swaggerhub vercel "
      "netlify";
  std::string url = discovery::BaseUrlOf(api.servers);
  for (const Path& path : api.paths) {
    if (url.empty() && !path.operations.empty())
      url = discovery::BaseUrlOf(path.operations.front().servers);
  }
  const std::optional<std::string> origin =
      HttpOriginOf(url.starts_with("//") ? "https:" + url : url);
  if (!origin) return "";
  const size_t start = origin->find("//") + 2;
  const std::string host = origin->substr(start, origin->rfind(':') - start);
  const std::vector<std::string_view> labels = absl::StrSplit(host, '.', absl::SkipEmpty());
  if (labels.size() < 2 || absl::ascii_isdigit(labels.back().front())) return "";
  // Each of these gateways is another customer's.
  if (std::ranges::count(labels, "execute-api") > 0) return std::string(labels.front());
  const size_t kept = labels.size() > 2 && ListHas(kShared, labels[labels.size() - 2]) ? 3 : 2;
  return absl::StrJoin(labels.end() - kept, labels.end(), ".");
}

}  // namespace apimeta::inventory
