#ifndef APIMETA_CORE_ROWS_NEXT_PAGE_H_
#define APIMETA_CORE_ROWS_NEXT_PAGE_H_

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/rows/page.h"
#include "core/rows/scan_context.h"

namespace apimeta::rows {

// Where the page after `page` is, or nothing if that was the last. It warns if the list may have
// ended too early.
absl::StatusOr<std::optional<PagePosition>> NextPageAfter(const Page& page,
                                                          const Exchange& exchange,
                                                          ScanContext& context);

// The target of rel="next" in a Link header, or nothing.
std::string_view NextLinkIn(std::string_view header);

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_NEXT_PAGE_H_
