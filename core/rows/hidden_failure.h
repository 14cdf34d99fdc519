#ifndef APIMETA_CORE_ROWS_HIDDEN_FAILURE_H_
#define APIMETA_CORE_ROWS_HIDDEN_FAILURE_H_

#include <string_view>

#include "absl/status/status.h"
#include "apimeta/v1/sql.pb.h"
#include "core/document/value.h"

namespace apimeta::rows {

// Some APIs answer 200 even when they fail. These functions detect an error in the body. Their
// messages are meant to follow the name of the request.

// For a response that has no records.
absl::Status CheckNoFailure(const Value& response);

// For a response, or a value in a stream, that would be a row of `table`.
absl::Status CheckRowIsNoFailure(const Value& row, const v1::SqlTable& table);

// The message of a response that holds only a status report, such as {"message": "Slow down"}.
// Otherwise empty.
std::string_view BareMessageOf(const Value& response);

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_HIDDEN_FAILURE_H_
