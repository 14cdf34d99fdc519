#ifndef APIMETA_CORE_BASE_ERROR_H_
#define APIMETA_CORE_BASE_ERROR_H_

#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "apimeta/v1/diagnostic.pb.h"
#include "core/base/error_reason.h"

namespace apimeta {

// A status that carries `reason` and the matching status code. The message should name the cause,
// the place and the remedy.
absl::Status Error(v1::ErrorReason reason, std::string_view message);

// The error "<what> exceeds the limit of <limit> <unit>", with advice to raise `flag`, such as
// "--max-depth".
absl::Status LimitError(std::string_view what, int64_t limit, std::string_view unit,
                        std::string_view flag);

}  // namespace apimeta

#define APIMETA_RETURN_IF_ERROR(expression)                            \
  do {                                                                 \
    if (absl::Status error_ = (expression); !error_.ok()) [[unlikely]] \
      return error_;                                                   \
  } while (false)

#define APIMETA_JOIN_TOKENS(a, b) a##b
#define APIMETA_JOIN(a, b) APIMETA_JOIN_TOKENS(a, b)

// `target` may be a declaration, so it cannot be parenthesised.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define APIMETA_ASSIGN_OR_RETURN(target, expression)            \
  auto APIMETA_JOIN(result_, __LINE__) = (expression);          \
  if (!APIMETA_JOIN(result_, __LINE__).ok()) [[unlikely]]       \
    return std::move(APIMETA_JOIN(result_, __LINE__)).status(); \
  target = *std::move(APIMETA_JOIN(result_, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)

#endif  // APIMETA_CORE_BASE_ERROR_H_
