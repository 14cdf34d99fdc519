#ifndef APIMETA_CORE_SQL_COMMON_SUGGESTIONS_H_
#define APIMETA_CORE_SQL_COMMON_SUGGESTIONS_H_

#include "apimeta/v1/sql.pb.h"
#include "core/model/api.h"
#include "core/resource/records.h"
#include "core/sql/common/suggest_filters.h"

namespace apimeta::sql {

// Guesses where the records of a response are, how it pages and what filters it. The endpoint
// gets no suggestions if the response seems to be no list.
void Suggest(const Path& path, const Operation& operation, const Response& response,
             ColumnNamer column_name, v1::SqlEndpoint& endpoint);
// The same, when the caller has already found the records.
void Suggest(const Records& records, const Operation& operation, const Response& response,
             ColumnNamer column_name, v1::SqlEndpoint& endpoint);

// Gives the endpoint the suggested pagination and filters, where it has none.
void ApplyPaginationAndFilters(v1::SqlEndpoint& endpoint);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_COMMON_SUGGESTIONS_H_
