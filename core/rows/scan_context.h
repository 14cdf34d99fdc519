#ifndef APIMETA_CORE_ROWS_SCAN_CONTEXT_H_
#define APIMETA_CORE_ROWS_SCAN_CONTEXT_H_

#include <cstdint>
#include <optional>

#include "core/rows/api_session.h"
#include "core/rows/findings.h"
#include "core/rows/scan_plan.h"

namespace apimeta::rows {

// What the lists of one scan share.
struct ScanContext {
  const v1::SqlTable& table;
  ScanPlan plan;
  ApiSession& session;
  const ApiSession::Target& target;
  Findings& findings;

  v1::OffsetRange offsets;
  // The size of page to ask for, or 0. It becomes 0 if the API refuses it.
  int64_t page_size = 0;
  // The number of the API's first page, usually 0 or 1. Set as soon as it is known.
  std::optional<int64_t> first_page;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_SCAN_CONTEXT_H_
