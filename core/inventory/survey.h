#ifndef APIMETA_CORE_INVENTORY_SURVEY_H_
#define APIMETA_CORE_INVENTORY_SURVEY_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "apimeta/v1/inventory.pb.h"
#include "core/base/budget.h"
#include "core/base/list.h"
#include "core/catalog/catalog_keys.h"
#include "core/catalog/dataset_plan.h"
#include "core/discovery/classifier.h"
#include "core/discovery/exposure.h"
#include "core/discovery/traffic.h"
#include "core/model/api.h"

namespace apimeta::inventory {

// The catalog's schema for paths that have no tag.
inline constexpr std::string_view kUntagged = "default";

struct SurveyedDataset {
  std::string id;
  std::string_view schema;
  const Dataset* dataset = nullptr;
  // Null if keys are skipped.
  const Entity* entity = nullptr;
  // The references from this dataset. Their `to` is an index into Survey::datasets().
  std::vector<const discovery::Reference*> references;
};

// A path, a webhook or a callback.
struct Route {
  const Path& path() const { return *calls.front().path; }
  bool is_webhook() const { return calls.front().is_webhook; }
  // Whether this is the first path of its dataset, which may have several.
  bool leads_dataset() const { return dataset && dataset->dataset->paths.front() == &path(); }

  std::string name;
  // At least one.
  std::vector<discovery::Call> calls;
  // Null if it has none.
  const SurveyedDataset* dataset = nullptr;
};

// What an inventory knows of the current API.
class Survey {
 public:
  // The arguments must outlive it.
  Survey(Api& api, const v1::InventoryApi& entry, const v1::InventoryOptions& options,
         Budget& budget)
      : api_(api), entry_(entry), options_(options), budget_(budget) {}

  // Call it once, before all else.
  absl::Status Make();

  Api& api() const { return api_; }
  const v1::InventoryApi& entry() const { return entry_; }
  Budget& budget() const { return budget_; }
  // With the inventory's default filled in.
  v1::UnfoldOptions unfold() const;

  const List<SurveyedDataset>& datasets() const { return datasets_; }
  const List<Route>& routes() const { return routes_; }

  discovery::Classifier& classifier() const { return *classifier_; }
  discovery::Exposure& exposure(discovery::Exposure::View view) {
    return *exposures_[static_cast<int>(view)];
  }
  discovery::Exposure& ExposureIn(const discovery::Payload& payload);
  // The classification of a field of `record`.
  discovery::Verdict VerdictOf(const Object& record, const Field& field) const;

 private:
  void ListDatasets();
  void ListRoutes();

  Api& api_;
  const v1::InventoryApi& entry_;
  const v1::InventoryOptions& options_;
  Budget& budget_;
  std::unique_ptr<discovery::Classifier> classifier_;
  // By view.
  std::optional<discovery::Exposure> exposures_[3];
  CatalogPlan plan_;
  CatalogKeys keys_;
  List<SurveyedDataset> datasets_;
  List<Route> routes_;
};

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_SURVEY_H_
