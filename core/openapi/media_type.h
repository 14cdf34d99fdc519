#ifndef APIMETA_CORE_OPENAPI_MEDIA_TYPE_H_
#define APIMETA_CORE_OPENAPI_MEDIA_TYPE_H_

#include <cstdint>
#include <string_view>

namespace apimeta {

// The kinds of media type, most preferred first.
enum class MediaRank : uint8_t {
  kPlainJson,
  kJsonWithParameters,
  kOtherJson,
  kWildcard,
  kJsonLines,
  kXml,
  kForm,
  kOther,
  kNone
};

MediaRank RankOf(std::string_view media_type);

constexpr bool IsJson(MediaRank rank) { return rank <= MediaRank::kJsonLines; }

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_MEDIA_TYPE_H_
