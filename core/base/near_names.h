#ifndef APIMETA_CORE_BASE_NEAR_NAMES_H_
#define APIMETA_CORE_BASE_NEAR_NAMES_H_

#include <span>
#include <string>
#include <string_view>

namespace apimeta {

// A sentence, with a leading space, that suggests the few `names` most similar to `wanted`: " Did
// you mean 'repos_issues' or 'issues_search'?" Empty if no name is similar.
std::string OfferNearNames(std::string_view wanted, std::span<const std::string_view> names);

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_NEAR_NAMES_H_
