#ifndef APIMETA_CORE_SQL_RECORDS_RECORDS_SOURCES_H_
#define APIMETA_CORE_SQL_RECORDS_RECORDS_SOURCES_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "apimeta/v1/corrections.pb.h"
#include "core/model/api.h"
#include "core/resource/entity.h"
#include "core/resource/records.h"

namespace apimeta::sql {

// An operation that returns records.
struct RecordsSource {
  const Path* path = nullptr;
  const Operation* operation = nullptr;
  const Response* response = nullptr;
  Records records;
  // A JSON Pointer to the records. A correction may name a place that the document lacks.
  std::string records_path;
  bool is_list = false;
  // With its primary key.
  Entity entity{.path = PathShape("")};
};

// The name and the sources of a table.
struct RecordsTable {
  std::string name;
  RecordsSource source;
  // The operation that gets a single record of the list, such as GET /pets/{id} for /pets. Set only
  // if it returns the same fields.
  std::optional<RecordsSource> item;
  // Never null.
  const v1::TableCorrection* correction = &v1::TableCorrection::default_instance();
  // The index of the table whose rows fill the path, and a JSON Pointer into its records for each
  // parameter that they fill.
  std::optional<size_t> parent;
  std::map<std::string, std::string> parent_keys;
};

// A table for each GET that returns records, and for each POST that returns a paged list. A path
// that gives no table gets a diagnostic. The tables have no names yet.
std::vector<RecordsTable> FindRecordsTables(const Api& api, Diagnostics& diagnostics);

// The source of an operation, whose `records` are empty if the document shows none.
RecordsSource SourceOf(const Path& path, const Operation& operation);

// Moves the records of `source` to where a correction says that they are.
void MoveRecords(std::string_view pointer, RecordsSource& source);

// A path without its parameters' names, its query, and a final "/" or ".json": "/a/{id}/b.json" is
// "/a/{}/b".
std::string TemplateOf(std::string_view path);

// The path parameter of this name. One that the document does not declare is a string.
Field PathParameterOf(const Operation& operation, std::string_view name);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_RECORDS_RECORDS_SOURCES_H_
