#ifndef APIMETA_CORE_RESOURCE_VERSION_SEGMENT_H_
#define APIMETA_CORE_RESOURCE_VERSION_SEGMENT_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace apimeta {

// Up to four numbers, the stage (alpha, beta, release) and the stage's number.
using VersionRank = std::array<int64_t, 6>;

// A segment of a path that names a version of the API, not a resource.
struct VersionSegment {
  // Without any "v": "2", "1beta1", "2010-04-01".
  std::string_view text;
  // What follows a colon, as in Google's "v1:query".
  std::optional<std::string_view> verb;
  // Set for "v2", "v2.1", "v1beta1", "v1-alpha" and "v1p1beta1". Other forms, such as "2", a date
  // or "v2b3", cannot be ordered reliably.
  std::optional<VersionRank> rank;
};

// Nothing for a word that only starts like a version, such as "2fa" or "1-clicks".
std::optional<VersionSegment> ReadVersionSegment(std::string_view segment);

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_VERSION_SEGMENT_H_
