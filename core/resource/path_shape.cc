#include "core/resource/path_shape.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/base/uri.h"
#include "core/resource/version_segment.h"
#include "core/resource/words.h"

namespace apimeta {
namespace {

constexpr size_t kMostSegments = 32;
constexpr std::string_view kParameterShape = "/{}";
// Not "list" or "search", which are nouns in "list-members" and "searchTerms".
constexpr std::string_view kLeadingVerbs = "get all find fetch retrieve";

// Takes OData's key off a segment: "Leads({key})" and "Leads('{key}')" leave "Leads", and give
// "{key}". Empty for any other segment, such as the function "nearest(city='{city}')".
std::string_view ConsumeODataKey(std::string_view& segment) {
  const size_t open = segment.find_first_of("({");
  if (open == 0 || open == std::string_view::npos) return {};
  std::string_view key = segment.substr(open);
  if (!absl::ConsumePrefix(&key, "(") || !absl::ConsumeSuffix(&key, ")")) return {};
  // Version 2 names the type of some keys: "guid'{key}'".
  if (absl::ConsumeSuffix(&key, "'")) key = absl::StripPrefix(absl::StripPrefix(key, "guid"), "'");
  if (!key.starts_with('{') || key.find('}') != key.size() - 1) return {};
  segment = segment.substr(0, open);
  return key;
}

}  // namespace

const std::string_view kListVerbs =
    "list all search directory index get find query info json lookup paged paginated fetch "
    "retrieve";

PathShape::PathShape(std::string_view path) {
  std::string_view last_word;
  size_t segments = 0;
  path = path.substr(0, std::min(path.find('?'), path.find('#')));
  shape.reserve(path.size());
  const auto add_parameter = [&](std::string_view braced) {
    shape += kParameterShape;
    own_parameter = braced.substr(1, braced.find('}') - 1);
    parameters.push_back(own_parameter);
  };
  for (std::string_view segment : absl::StrSplit(path, '/', absl::SkipEmpty())) {
    if (++segments > kMostSegments) break;
    if (segment.starts_with('{')) {
      add_parameter(segment);
      continue;
    }
    if (const std::optional<VersionSegment> version = ReadVersionSegment(segment)) {
      if (!version->verb) continue;
      segment = *version->verb;
    }
    if (!own_parameter.empty() && collection_size > 0)
      ancestors.insert(ancestors.begin(), {shape.size(), collection_size, parameters.size() - 1});
    own_parameter = {};
    const std::string_view key = ConsumeODataKey(segment);
    // "orders.json" and "orders.{format}".
    last_word = segment.ends_with(".json") || segment.ends_with('}')
                    ? segment.substr(0, segment.rfind('.'))
                    : segment;
    collection_size = shape.append(1, '/').append(last_word).size();
    if (!key.empty()) add_parameter(key);
  }
  noun = apimeta::NounOf(last_word);
}

std::span<const std::string_view> PathShape::own_parameters() const {
  return std::span(parameters).last((shape.size() - collection_size) / kParameterShape.size());
}

std::string PathShape::Subject() const {
  for (std::string_view rest = collection(); !rest.empty();
       rest = rest.substr(0, rest.rfind('/'))) {
    Words words(LastSegmentOf(rest));
    size_t first = 0;
    while (!words.empty() && ListHas(kListVerbs, words.back())) words.DropLast();
    while (first + 1 < words.size() && ListHas(kLeadingVerbs, words[first])) ++first;
    words.MakeLastSingular();
    if (!words.empty()) return std::string(words.From(first));
    if (rest.ends_with('}')) return "";
  }
  // The records of "/list/{id}" are lists.
  return own_parameter.empty() ? "" : noun;
}

std::string PathShape::NounOf(const Ancestor& ancestor) const {
  return apimeta::NounOf(LastSegmentOf(Start(ancestor.collection_size)));
}

}  // namespace apimeta
