#ifndef APIMETA_CORE_RESOURCE_PAGING_NUMBERS_H_
#define APIMETA_CORE_RESOURCE_PAGING_NUMBERS_H_

#include <optional>

#include "core/model/api.h"

namespace apimeta {

// Whether a page's number or an offset starts at 0 or at 1, if the document shows it.
std::optional<int> FirstNumber(const Parameter& parameter);

// The page size to request: the parameter's maximum, capped at 1,000. 0 if the document gives no
// maximum.
int LargestPageSize(const Parameter& parameter);

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_PAGING_NUMBERS_H_
