#include "core/inventory/survey.h"

#include <utility>

#include "absl/container/flat_hash_map.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/catalog/node_ids.h"

namespace apimeta::inventory {

using View = discovery::Exposure::View;

absl::Status Survey::Make() {
  APIMETA_ASSIGN_OR_RETURN(classifier_, discovery::Classifier::Create(options_.discovery()));
  for (const View view : {View::kCatalog, View::kOutgoing, View::kIncoming})
    exposures_[static_cast<int>(view)].emplace(*classifier_, api_.types, view);
  APIMETA_ASSIGN_OR_RETURN(plan_, PlanDatasets(api_, kUntagged, true));
  if (!options_.discovery().skip_keys()) keys_.Find(plan_, options_.discovery(), api_.diagnostics);
  ListDatasets();
  ListRoutes();
  return absl::OkStatus();
}

void Survey::ListDatasets() {
  for (const CatalogSchema& schema : plan_.schemas) {
    const std::string schema_id = SchemaId(entry_.id(), schema.name);
    for (const Dataset& dataset : schema.datasets)
      datasets_.push_back(
          {DatasetId(schema_id, dataset.name), schema.name, &dataset, keys_.EntityOf(dataset)});
  }
  for (const discovery::Reference& reference : keys_.references())
    datasets_[reference.from].references.push_back(&reference);
}

void Survey::ListRoutes() {
  absl::flat_hash_map<const Path*, const SurveyedDataset*> by_path;
  for (const SurveyedDataset& dataset : datasets_) {
    for (const Path* path : dataset.dataset->paths) by_path[path] = &dataset;
  }
  std::pair<const Path*, const Path*> in_hand;
  for (const discovery::Call& call : discovery::CallsOf(api_)) {
    const std::pair path(call.path, call.caller);
    if (std::exchange(in_hand, path) != path)
      routes_.push_back({std::string(CutText(call.Name(), kMaxNameBytes)), {}, by_path[call.path]});
    routes_.back().calls.push_back(call);
  }
}

v1::UnfoldOptions Survey::unfold() const {
  constexpr int kDefaultFields = 500;
  v1::UnfoldOptions unfold = options_.unfold();
  if (unfold.max_fields() == 0) unfold.set_max_fields(kDefaultFields);
  return unfold;
}

discovery::Exposure& Survey::ExposureIn(const discovery::Payload& payload) {
  return exposure(payload.is_outgoing() ? View::kOutgoing : View::kIncoming);
}

discovery::Verdict Survey::VerdictOf(const Object& record, const Field& field) const {
  return discovery::VerdictOn(field, record, classifier_->Classify(record));
}

}  // namespace apimeta::inventory
