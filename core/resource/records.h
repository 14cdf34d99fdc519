#ifndef APIMETA_CORE_RESOURCE_RECORDS_H_
#define APIMETA_CORE_RESOURCE_RECORDS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "apimeta/v1/guess.pb.h"
#include "core/model/api.h"

namespace apimeta {

// Where a response's records are, inside any envelope such as {data: [...], next: ...}.
struct Records {
  // `way` as a JSON Pointer ("/data/items"), and as a prefix for field names ("data.items.").
  std::string Pointer() const;
  std::string Prefix() const;

  // The type of one record. Null if the response has no fields.
  const Object* record = nullptr;
  // The fields that lead from the body to the records. Empty if the body is the record or the list.
  std::vector<const Field*> way;
  bool is_list = false;
  // The score and evidence for `is_list`.
  v1::Guess guess;
};

// Every output takes a response's records from here, so that they all agree.
Records FindRecords(const Path& path, const Operation& operation, const Response& response);

// The records found by following the field names in `way`, which may be empty, from `body`. The
// result's `record` is null if there are none.
Records RecordsAt(const Type& body, std::span<const std::string> way);

// The envelope's other fields that hold records, which a table of `records` would leave out. Fields
// about paging, errors and the like are not listed.
std::vector<const Field*> DataBeside(const Type& body, const Records& records);

// Whether `name` is a generic name for an envelope's records, such as "data" or "items".
bool NamesContent(std::string_view name);

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_RECORDS_H_
