#include "core/sql/records/records_sources.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/json_pointer.h"
#include "core/base/placeholders.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/model/field_index.h"
#include "core/output/no_record.h"
#include "core/resource/paging.h"
#include "core/resource/primary_key.h"
#include "core/resource/response.h"
#include "core/sql/common/endpoint_plan.h"

namespace apimeta::sql {
namespace {

const Response* RecordsResponseOf(const Operation& operation) {
  for (const Response& response : operation.responses) {
    const Body& body = response.body;
    if (body.type != nullptr &&
        (body.is_json || FormatOf(body.media_type) != v1::RESPONSE_FORMAT_JSON))
      return &response;
  }
  return nullptr;
}

std::optional<RecordsSource> FindSource(const Path& path) {
  for (const Operation& operation : path.operations) {
    RecordsSource source = SourceOf(path, operation);
    if (source.records.record == nullptr) continue;
    // Any other POST may change something.
    if (operation.method == Method::kGet ||
        (source.is_list && SuggestPagination(operation, *source.response)))
      return source;
  }
  return std::nullopt;
}

void ReportNoTable(const Path& path, Diagnostics& diagnostics) {
  if (path.FindGet() != nullptr) {
    ReportNoRecord(path, path.operations.first(1), "table", diagnostics);
    return;
  }
  diagnostics.Inform(
      v1::DIAGNOSTIC_CODE_NOT_SELECTED, path.place,
      absl::StrCat(Quoted(path.name), " gives no table: it has no GET, and no POST that pages."),
      path.name);
}

bool HaveSameFields(const Object& a, const Object& b) {
  return &a == &b || (a.fields.size() == b.fields.size() &&
                      std::ranges::all_of(a.fields, [&](const Field& field) {
                        const Field* other = FindField(&b, field.name);
                        return other != nullptr && other->type->kinds == field.type->kinds;
                      }));
}

void FindKeys(std::vector<RecordsSource>& sources) {
  std::vector<Entity> entities;
  entities.reserve(sources.size());
  for (const RecordsSource& source : sources) entities.push_back(source.entity);
  FindPrimaryKeys(entities);
  for (size_t i = 0; i < sources.size(); ++i) sources[i].entity = std::move(entities[i]);
}

}  // namespace

RecordsSource SourceOf(const Path& path, const Operation& operation) {
  RecordsSource source = {
      .path = &path, .operation = &operation, .response = RecordsResponseOf(operation)};
  if (source.response != nullptr) source.records = FindRecords(path, operation, *source.response);
  source.records_path = source.records.Pointer();
  source.is_list = source.records.is_list;
  source.entity = {.path = PathShape(path.name),
                   .record = source.records.record,
                   .is_read = true,
                   .is_list = source.is_list};
  return source;
}

void MoveRecords(std::string_view pointer, RecordsSource& source) {
  source.records_path = pointer;
  if (source.response == nullptr) return;
  Records moved = RecordsAt(*source.response->body.type, PointerSteps(pointer));
  // A document that is wrong about the envelope is still right about the record.
  const bool is_envelope = pointer.empty() && source.is_list && !moved.is_list;
  if (moved.record == nullptr) return;
  if (is_envelope && !source.records.way.empty() && source.records.record != nullptr) return;
  source.records = std::move(moved);
  source.entity.is_list = source.is_list = source.records.is_list;
  source.entity.record = source.records.record;
  source.entity.primary_key.clear();
  source.entity.key = nullptr;
  FindPrimaryKeys({&source.entity, 1});
}

std::string TemplateOf(std::string_view path) {
  path =
      absl::StripSuffix(absl::StripSuffix(path.substr(0, path.find_first_of("?#")), "/"), ".json");
  return FillPlaceholders(path, [](std::string_view) { return "{}"; });
}

Field PathParameterOf(const Operation& operation, std::string_view name) {
  for (const Parameter& parameter : operation.parameters) {
    if (parameter.location == Parameter::Location::kPath && parameter.field.name == name)
      return parameter.field;
  }
  static const Type kText = {.kinds = kString};
  return {.name = name, .type = &kText, .required = true};
}

std::vector<RecordsTable> FindRecordsTables(const Api& api, Diagnostics& diagnostics) {
  std::vector<RecordsSource> sources;
  for (const Path& path : api.paths) {
    if (std::optional<RecordsSource> source = FindSource(path)) {
      sources.push_back(*std::move(source));
    } else {
      ReportNoTable(path, diagnostics);
    }
  }
  FindKeys(sources);

  absl::flat_hash_map<std::string, size_t> items;
  for (size_t i = 0; i < sources.size(); ++i) {
    if (!sources[i].is_list) items.try_emplace(TemplateOf(sources[i].path->name), i);
  }
  std::vector<RecordsTable> tables(sources.size());
  std::vector<bool> is_merged(sources.size());
  for (size_t i = 0; i < sources.size(); ++i) {
    CountSteps();
    const RecordsSource& source = tables[i].source = sources[i];
    const auto item =
        source.is_list ? items.find(TemplateOf(source.path->name) + "/{}") : items.end();
    if (item == items.end() ||
        !HaveSameFields(*source.records.record, *sources[item->second].records.record))
      continue;
    tables[i].item = sources[item->second];
    is_merged[item->second] = true;
  }
  size_t kept = 0;
  for (size_t i = 0; i < tables.size(); ++i) {
    CountSteps();
    if (!is_merged[i]) std::swap(tables[kept++], tables[i]);
  }
  tables.resize(kept);
  return tables;
}

}  // namespace apimeta::sql
