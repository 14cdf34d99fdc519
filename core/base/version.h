#ifndef APIMETA_CORE_BASE_VERSION_H_
#define APIMETA_CORE_BASE_VERSION_H_

#include <string_view>

namespace apimeta {

inline constexpr std::string_view kVersion = "0.2.0";

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_VERSION_H_
