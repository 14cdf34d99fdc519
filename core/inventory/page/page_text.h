#ifndef APIMETA_CORE_INVENTORY_PAGE_PAGE_TEXT_H_
#define APIMETA_CORE_INVENTORY_PAGE_PAGE_TEXT_H_

#include <string_view>

namespace apimeta::inventory {

// The page before and after its data, which is JSON without a '<'. embed.sh makes them.
extern const std::string_view kPageStart;
extern const std::string_view kPageEnd;

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_PAGE_PAGE_TEXT_H_
