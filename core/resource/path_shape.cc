#include "core/resource/path_shape.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_split.h"
#include "core/base/uri.h"
#include "core/resource/version_segment.h"
#include "core/resource/words.h"

namespace apimeta {
namespace {

constexpr size_t kMostSegments = 32;

}  // namespace

PathShape::PathShape(std::string_view path) {
  std::string_view last_word;
  size_t segments = 0;
  path = path.substr(0, std::min(path.find('?'), path.find('#')));
  shape.reserve(path.size());
  for (std::string_view segment : absl::StrSplit(path, '/', absl::SkipEmpty())) {
    if (++segments > kMostSegments) break;
    if (segment.starts_with('{')) {
      shape += "/{}";
      own_parameter = segment.substr(1, segment.find('}') - 1);
      parameters.push_back(own_parameter);
      continue;
    }
    if (const std::optional<VersionSegment> version = ReadVersionSegment(segment)) {
      if (!version->verb) continue;
      segment = *version->verb;
    }
    if (!own_parameter.empty() && collection_size > 0)
      ancestors.insert(ancestors.begin(), {shape.size(), collection_size, parameters.size() - 1});
    own_parameter = {};
    // "orders.json" and "orders.{format}".
    last_word = segment.ends_with(".json") || segment.ends_with('}')
                    ? segment.substr(0, segment.rfind('.'))
                    : segment;
    collection_size = shape.append(1, '/').append(last_word).size();
  }
  noun = apimeta::NounOf(last_word);
}

std::string PathShape::NounOf(const Ancestor& ancestor) const {
  return apimeta::NounOf(LastSegmentOf(Start(ancestor.collection_size)));
}

}  // namespace apimeta
