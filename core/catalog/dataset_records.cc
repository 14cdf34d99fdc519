#include "core/catalog/dataset_records.h"

#include <algorithm>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/field_index.h"
#include "core/model/inner_fields.h"

namespace apimeta {
namespace {

using Role = DatasetRecord::Role;

bool HasRecord(const Body& body) {
  return body.type != nullptr && (RecordOf(*body.type) || MapRecordOf(*body.type));
}

bool IsPrimary(const Body& body) {
  return body.type != nullptr && !body.is_secondary && RecordOf(*body.type) != nullptr;
}

bool Returns(const Path& path, bool (*is_wanted)(const Body&)) {
  return std::ranges::any_of(path.operations, [&](const Operation& operation) {
    return std::ranges::any_of(operation.responses, is_wanted, &Response::body);
  });
}

// A body that is either an object or an array of them has two.
void AppendRecords(const Body& body, Role role, bool only_adds,
                   std::vector<DatasetRecord>& records) {
  if (body.type == nullptr) return;
  const Object* element = body.type->items ? body.type->items->object : nullptr;
  if (element == nullptr) element = MapRecordOf(*body.type);
  if (body.type->object != nullptr) records.push_back({body.type->object, role, false, only_adds});
  if (element != nullptr) records.push_back({element, role, true, only_adds});
}

void CollectRecords(Dataset& dataset) {
  const bool has_primary = std::ranges::any_of(
      dataset.paths, [](const Path* path) { return Returns(*path, IsPrimary); });
  for (const bool only_adds : {false, true}) {
    for (const bool of_get : {true, false}) {
      for (const Path* path : dataset.paths) {
        for (const Operation& operation : path->operations) {
          if ((operation.method == Method::kGet) != of_get) continue;
          for (const Response& response : operation.responses) {
            if (only_adds != (has_primary && !IsPrimary(response.body))) continue;
            if (dataset.records.empty()) dataset.first_call = {path, &operation, &response};
            AppendRecords(response.body, of_get ? Role::kGetResponse : Role::kResponse, only_adds,
                          dataset.records);
          }
        }
      }
    }
    for (const Path* path : dataset.paths) {
      for (const Operation& operation : path->operations) {
        if (only_adds != IsPrimary(operation.request))
          AppendRecords(operation.request, Role::kRequest, only_adds, dataset.records);
        for (const Type* form : only_adds ? operation.request.other_forms : Span<const Type*>()) {
          if (form != operation.request.type)
            AppendRecords({.type = form}, Role::kRequest, true, dataset.records);
        }
      }
    }
  }
  absl::flat_hash_set<std::tuple<const Object*, Role, bool>> seen;
  std::erase_if(dataset.records, [&](const DatasetRecord& r) {
    return !seen.emplace(r.object, r.role, r.is_element).second;
  });
}

void AddFields(Api& api, Dataset& dataset) {
  std::vector<Field> fields(dataset.merged->fields.begin(), dataset.merged->fields.end());
  for (const Field& field : dataset.added->fields) {
    const Field* own = FindField(dataset.merged, field.name);
    if (own == nullptr) {
      fields.push_back(field);
    } else if (FirstInnerFieldMissing(*own, field) != nullptr) {
      api.diagnostics.Inform(
          v1::DIAGNOSTIC_CODE_NOT_JSON, field.place,
          absl::StrCat(Quoted(field.name), " has the fields of the JSON bodies of ",
                       Quoted(dataset.paths.front()->name), ". Its others here are left out."),
          dataset.paths.front()->name);
    }
  }
  if (fields.size() == dataset.merged->fields.size()) return;
  Object whole = *dataset.merged;
  whole.fields = api.types.store().Keep<Field>(fields);
  whole.index = nullptr;
  dataset.merged = api.types.store().KeepObject(whole);
}

}  // namespace

std::string_view DescriptionOf(const Path& path) {
  const auto text_of = [](const auto& item) {
    return item.description.empty() ? item.summary : item.description;
  };
  for (const Operation& operation : path.operations) {
    if (operation.method != Method::kGet && !text_of(path).empty()) break;
    if (!text_of(operation).empty()) return text_of(operation);
  }
  return text_of(path);
}

bool ReturnsRecord(const Path& path) { return Returns(path, HasRecord); }

bool ReturnsPrimaryRecord(const Path& path) { return Returns(path, IsPrimary); }

absl::Status MergeRecords(Api& api, Dataset& dataset) {
  CollectRecords(dataset);
  std::vector<const Object*> objects, adding;
  absl::flat_hash_set<const Object*> components;
  for (const DatasetRecord& record : dataset.records) {
    (record.only_adds ? adding : objects).push_back(record.object);
    const bool is_component = !record.is_element && !record.object->component.empty();
    if (is_component && record.role != Role::kRequest && components.insert(record.object).second) {
      dataset.components.push_back(record.object);
    }
    dataset.has_own_class |= !is_component || record.object != objects.front();
  }
  dataset.has_own_class |= !dataset.version.empty();
  APIMETA_ASSIGN_OR_RETURN(dataset.merged, api.types.MergeObjects(objects));
  APIMETA_ASSIGN_OR_RETURN(dataset.added, api.types.MergeObjects(adding));
  if (dataset.added != nullptr) AddFields(api, dataset);
  return absl::OkStatus();
}

}  // namespace apimeta
