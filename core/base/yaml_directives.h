#ifndef APIMETA_CORE_BASE_YAML_DIRECTIVES_H_
#define APIMETA_CORE_BASE_YAML_DIRECTIVES_H_

#include <cstddef>
#include <optional>
#include <string_view>

namespace apimeta {

// A YAML library reads all %TAG directives in one call, in quadratic time, and copies their text
// into every tag. So they are checked before it sees them. Real files have one or none.
inline constexpr std::string_view kTooManyTagDirectives =
    "it has more than 16 %TAG directives, or one of over 256 bytes";

// The offset of the first %TAG directive that exceeds either limit, if there is one.
std::optional<size_t> FindExcessTagDirective(std::string_view yaml);

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_YAML_DIRECTIVES_H_
