#ifndef APIMETA_CORE_ROWS_PAGE_H_
#define APIMETA_CORE_ROWS_PAGE_H_

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "apimeta/v1/sql.pb.h"
#include "core/document/document.h"
#include "core/rows/findings.h"
#include "core/rows/position.pb.h"
#include "core/rows/row.h"

namespace apimeta::rows {

// The records of one response, or of one piece of a stream.
struct Page {
  // A hash that identifies a record in its list: that of its key, or of the whole record if the key
  // is missing or does not seem unique.
  uint64_t IdentityOf(size_t record, std::string_view key_path) const;
  uint64_t Hash() const;
  // If the whole response is one row: the array in it that the API pages through. Otherwise null.
  const Value* ResultsOf(const v1::SqlEndpoint& endpoint) const;
  // The size of that list, or else the number of records.
  int64_t CountResults(const v1::SqlEndpoint& endpoint) const;

  PagePosition position;
  // Null if the response has no body.
  std::unique_ptr<Document> document;
  std::vector<Record> records;
  size_t bytes = 0;
};

// Adds the records of `response`, which is in the page's document. An error's message is meant to
// follow the name of the request.
absl::Status AddRecords(const Value& response, const v1::SqlTable& table,
                        const v1::SqlEndpoint& endpoint, Findings& findings, Page& page);

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_PAGE_H_
