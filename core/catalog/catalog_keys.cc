#include "core/catalog/catalog_keys.h"

#include <algorithm>

#include "core/resource/records.h"

namespace apimeta {
namespace {

std::vector<const Object*> OtherRecordsOf(const Dataset& dataset) {
  std::vector<const Object*> others;
  for (const DatasetRecord& record : dataset.records) {
    if (record.object != dataset.records.front().object) others.push_back(record.object);
  }
  return others;
}

// A GET may not describe its records, and leave that to the POST beside it. One that returns a file
// has no records.
bool MayGetRecords(const Path& path) {
  const Operation* get = path.FindGet();
  return get != nullptr && std::ranges::all_of(get->responses, [](const Response& each) {
           return each.body.is_json || each.body.media_type.empty();
         });
}

}  // namespace

void CatalogKeys::Find(const CatalogPlan& plan, const v1::DiscoveryOptions& options,
                       Diagnostics& diagnostics) {
  size_t count = 0;
  for (const CatalogSchema& schema : plan.schemas) count += schema.datasets.size();
  entities_.reserve(count);
  indexes_.reserve(count);
  ids_.resize(count);
  for (const CatalogSchema& schema : plan.schemas) {
    for (const Dataset& dataset : schema.datasets) {
      const auto [path, operation, response] = dataset.first_call;
      const Records records = FindRecords(*path, *operation, *response);
      indexes_[&dataset] = entities_.size();
      entities_.push_back({.name = dataset.name,
                           .paths = dataset.paths,
                           .path = PathShape(dataset.paths.front()->name),
                           .record = records.record,
                           .prefix = records.Prefix(),
                           .body = dataset.records.front().object,
                           .other_records = OtherRecordsOf(dataset),
                           .is_read = operation->method == Method::kGet || MayGetRecords(*path),
                           .is_list = records.is_list});
    }
  }
  references_ =
      discovery::FindKeys(entities_, discovery::KeyUse::kDescribing, options, diagnostics);
}

const Entity* CatalogKeys::EntityOf(const Dataset& dataset) const {
  const auto index = indexes_.find(&dataset);
  return index == indexes_.end() ? nullptr : &entities_[index->second];
}

void CatalogKeys::NoteWritten(const Entity& entity, std::string_view id) {
  ids_[&entity - entities_.data()] = id;
}

void CatalogKeys::WriteNextReference(CatalogWriter& writer) {
  const discovery::Reference& reference = references_[next_++];
  if (ids_[reference.from].empty() || ids_[reference.to].empty()) return;
  writer.AddReference(ids_[reference.from], ids_[reference.to], reference);
}

}  // namespace apimeta
