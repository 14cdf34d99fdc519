#ifndef APIMETA_CORE_OUTPUT_NO_RECORD_H_
#define APIMETA_CORE_OUTPUT_NO_RECORD_H_

#include <span>
#include <string_view>

#include "core/model/api.h"
#include "core/model/diagnostics.h"

namespace apimeta {

// Adds a diagnostic that says why `path` gives no `product` ("dataset" or "table"), and returns its
// code. Call it when none of `operations` returns a record.
v1::DiagnosticCode ReportNoRecord(const Path& path, std::span<const Operation> operations,
                                  std::string_view product, Diagnostics& diagnostics);

}  // namespace apimeta

#endif  // APIMETA_CORE_OUTPUT_NO_RECORD_H_
