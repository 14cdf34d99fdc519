#ifndef APIMETA_CORE_SQL_RECORDS_RECORDS_NAMES_H_
#define APIMETA_CORE_SQL_RECORDS_RECORDS_NAMES_H_

#include <span>

#include "core/sql/records/records_sources.h"

namespace apimeta::sql {

// Names each table after its path: "/v1/things/{id}/parts" is "things_parts". If several tables get
// the same name, the one with the fewest parameters and then the latest version keeps the name. The
// others get their last parameter or their version added, and a diagnostic.
void NameRecordsTables(std::span<RecordsTable> tables, const Api& api, Diagnostics& diagnostics);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_RECORDS_RECORDS_NAMES_H_
