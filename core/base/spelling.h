#ifndef APIMETA_CORE_BASE_SPELLING_H_
#define APIMETA_CORE_BASE_SPELLING_H_

#include <string>
#include <string_view>

namespace apimeta {

// The letters and digits of `name` in lower case, for comparing names whatever their style:
// "per_page" and "perPage" both give "perpage".
std::string Squeezed(std::string_view name);

// Whether Squeezed(name) is `spelling`, without making a string.
bool Spells(std::string_view name, std::string_view spelling);

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_SPELLING_H_
