#include "core/inventory/formats/datahub_writer.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/crc/crc32c.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/inventory/formats/datahub_fields.h"
#include "core/inventory/formats/json_object.h"
#include "core/inventory/formats/text_writer.h"
#include "core/model/field_shape.h"

namespace apimeta::inventory {
namespace {

constexpr std::string_view kPlatform = "urn:li:dataPlatform:OpenApi";
// Of the schemas that wait to the end for references to other APIs.
constexpr size_t kMostWaitingBytes = size_t{64} << 20;

// "/board/{row}" gives "board" and "{row}".
std::vector<std::string_view> SegmentsOf(const Route& route) {
  std::vector<std::string_view> segments =
      absl::StrSplit(route.name, absl::ByAnyChar("/ "), absl::SkipEmpty());
  if (route.is_webhook()) segments.insert(segments.begin(), "webhook");
  if (segments.empty()) segments.emplace_back("root");
  return segments;
}

std::string WithoutBraces(std::string_view text) {
  return absl::StrReplaceAll(text, {{"{", ""}, {"}", ""}});
}

std::string WithoutSpaces(std::string_view text) { return absl::StrReplaceAll(text, {{" ", "_"}}); }

// The first that a call of the route returns, else takes. Null if there is none.
const Type* BodyOf(const Route& route) {
  if (route.dataset != nullptr) return route.dataset->dataset->first_call.response->body.type;
  for (const discovery::Call& call : route.calls) {
    for (const Response& response : call.operation->responses) {
      if (response.body.type != nullptr && !call.is_webhook) return response.body.type;
    }
  }
  for (const discovery::Call& call : route.calls) {
    if (call.operation->request.type != nullptr) return call.operation->request.type;
  }
  return nullptr;
}

std::string FieldUrn(std::string_view dataset_urn, std::string_view path) {
  return absl::StrCat("urn:li:schemaField:(", dataset_urn, ",",
                      absl::StrReplaceAll(path, {{",", "%2C"}, {"(", "%28"}, {")", "%29"}}), ")");
}

class DataHubWriter final : public TextWriter {
 public:
  DataHubWriter(std::string environment, Batches& batches)
      : TextWriter(batches), environment_(std::move(environment)) {
    Write("[");
  }

  void BeginApi(Survey& survey, const absl::flat_hash_set<const SurveyedDataset*>& open) override {
    open_ = open;
    cut_trees_ = 0;
    urns_.clear();
    for (const Route& route : survey.routes()) {
      urns_.push_back(NewUrn(survey.entry().name(), route));
      if (route.leads_dataset()) targets_[route.dataset->id].urn = urns_.back();
    }
  }

  absl::Status AddRoute(Survey& survey, const Route& route, std::span<const Flow> flows) override {
    const std::string& urn = urns_[&route - survey.routes().data()];
    AddProperties(survey, route, flows, urn);
    const Type* body = BodyOf(route);
    return body == nullptr ? absl::OkStatus() : AddSchema(survey, route, *body, urn);
  }

  void EndRoutes(Survey& survey) override { ReportCutTrees(cut_trees_, survey); }

  void AddReference(const CrossReference& reference) override {
    const v1::Relation& relation = reference.relation;
    const auto schema = waiting_by_id_.find(relation.from_id());
    if (relation.from_fields(0).starts_with('{')) return;
    if (schema == waiting_by_id_.end()) {
      ++lost_references_;
      return;
    }
    AddForeignKey(*schema->second, relation.from_fields(0), relation.to_id());
  }

  bool WriteDeferred(Diagnostics& diagnostics) override {
    if (!waiting_.empty()) {
      WriteSchema(waiting_.front());
      waiting_.pop_front();
      return true;
    }
    if (lost_references_ > 0) {
      diagnostics.Warn(
          v1::DIAGNOSTIC_CODE_UNFOLDING_CUT, {},
          absl::StrCat("The foreign keys of ", Counted(lost_references_, "reference"),
                       " between APIs are left out, since too many schemas waited for them. "
                       "Export fewer APIs at a time."));
    }
    return false;
  }

  void Close(const v1::InventorySummary& /*summary*/) override {
    for (const std::string& tag : tags_)
      Propose("tag", "urn:li:tag:" + tag, "tagKey", JsonObject().Text("name", tag).Close());
    Write("\n]\n");
  }

 private:
  // A dataset that references may lead to.
  struct Target {
    std::string urn;
    std::string key_path;
  };
  // A schemaMetadata aspect, without its foreign keys.
  struct Schema {
    std::string urn;
    JsonObject aspect;
    // Of its fields, by their dotted names.
    absl::flat_hash_map<std::string, std::string> paths;
    std::vector<std::string> foreign_keys;
  };

  // Paths that differ only in braces get a number.
  std::string NewUrn(std::string_view api, const Route& route) {
    const std::string name =
        absl::StrCat(UrnPart(WithoutSpaces(api)), ".",
                     UrnPart(WithoutBraces(absl::StrJoin(SegmentsOf(route), "."))));
    const int uses = ++name_uses_[name];
    return absl::StrCat("urn:li:dataset:(", kPlatform, ",", name,
                        uses == 1 ? "" : absl::StrCat("~", uses), ",", environment_, ")");
  }

  void Propose(std::string_view type, std::string_view urn, std::string_view name,
               std::string_view aspect) {
    if (aspect.empty()) return;
    const std::string proposal = JsonObject()
                                     .Text("entityType", type)
                                     .Text("entityUrn", urn)
                                     .Text("changeType", "UPSERT")
                                     .Text("aspectName", name)
                                     .Json("aspect", absl::StrCat(R"({"json":)", aspect, "}"))
                                     .Close();
    Write(std::exchange(is_first_, false) ? "\n" : ",\n", Printable(proposal));
  }

  void AddProperties(Survey& survey, const Route& route, std::span<const Flow> flows,
                     const std::string& urn) {
    const v1::InventoryApi& api = survey.entry();
    discovery::Exposure::Sets pii;
    for (const Flow& flow : flows) {
      if (!flow.payload.is_error) pii |= flow.pii;
    }
    std::vector<std::string> tags = PiiTags(survey.classifier().NamesOf(pii.own));
    std::vector<std::string_view> methods;
    for (const discovery::Call& call : route.calls) {
      methods.push_back(call.operation->method_name);
      for (const std::string_view tag : call.operation->tags) {
        if (!tag.empty()) tags.emplace_back(tag);
      }
    }
    std::ranges::sort(tags);
    tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
    for (const std::string& tag : tags) tags_.insert(UrnPart(tag));

    JsonObject custom;
    custom.Text("api", api.name())
        .Text("version", api.version())
        .Text("path", route.name)
        .Text("methods", absl::StrJoin(methods, ", "))
        .Text("expandable_pii",
              absl::StrJoin(survey.classifier().NamesOf(pii.all & ~pii.own), ", "));
    std::vector<std::string_view> segments = SegmentsOf(route);
    Propose("dataset", urn, "datasetProperties",
            JsonObject()
                .Json("customProperties", custom.Close())
                .Text("name", absl::StrJoin(segments, "."))
                .Text("description", DescriptionOf(route.path()))
                .Json("tags", "[]")
                .Close());
    Propose("dataset", urn, "status", R"({"removed":false})");
    Propose("dataset", urn, "subTypes", R"({"typeNames":["API Endpoint"]})");
    Propose("dataset", urn, "globalTags", GlobalTags(tags));
    const std::string folder = WithoutSpaces(api.name());
    segments.insert(segments.begin(), folder);
    const auto entry = [](std::string_view id) {
      return JsonObject().Json("id", JsonString(WithoutBraces(id))).Close();
    };
    Propose("dataset", urn, "browsePathsV2",
            JsonObject().Json("path", JsonArray(segments, entry)).Close());
    if (api.owner().name().empty()) return;
    const std::string owner =
        absl::StrCat(api.owner().person() ? "urn:li:corpuser:" : "urn:li:corpGroup:",
                     UrnPart(api.owner().name()));
    Propose("dataset", urn, "ownership",
            absl::StrCat(R"({"owners":[{"owner":)", JsonString(owner),
                         R"(,"type":"TECHNICAL_OWNER"}]})"));
  }

  absl::Status AddSchema(Survey& survey, const Route& route, const Type& body,
                         const std::string& urn) {
    const SurveyedDataset* dataset = route.dataset;
    APIMETA_ASSIGN_OR_RETURN(const FieldShape shape, ShapeOf(body, survey.api().types));
    APIMETA_ASSIGN_OR_RETURN(const FieldTree tree,
                             FieldTree::Of({dataset ? dataset->dataset->merged : shape.object},
                                           survey, discovery::Exposure::View::kCatalog));
    cut_trees_ += tree.is_cut();
    const std::vector<std::string> key =
        dataset && dataset->entity ? dataset->entity->primary_key : std::vector<std::string>();
    const DataHubFields fields(body, tree, key);
    if (fields.jsons().empty()) return absl::OkStatus();
    for (const std::string& tag : fields.tags()) tags_.insert(UrnPart(tag));
    std::vector<std::string> key_paths;
    key_paths.reserve(key.size());
    for (const std::string& name : key) key_paths.push_back(fields.PathOf(name));
    std::erase(key_paths, "");

    const std::string all = JsonArray(fields.jsons());
    Schema schema = {urn};
    schema.aspect.Text("schemaName", absl::StrJoin(SegmentsOf(route), "."))
        .Text("platform", kPlatform)
        .Json("version", "0")
        .Text("hash", absl::StrCat(absl::Hex(static_cast<uint32_t>(absl::ComputeCrc32c(all)))))
        .Json("platformSchema", R"({"com.linkedin.schema.OtherSchema":{"rawSchema":""}})")
        .Json("fields", all)
        .Json("primaryKeys", JsonStrings(key_paths));
    if (dataset != nullptr)
      APIMETA_RETURN_IF_ERROR(AddOwnForeignKeys(survey, *dataset, fields, schema));
    if (route.leads_dataset() && key_paths.size() == 1)
      targets_[dataset->id].key_path = key_paths.front();

    if (!route.leads_dataset() || !open_.contains(dataset) || waiting_bytes_ > kMostWaitingBytes) {
      WriteSchema(schema);
      return absl::OkStatus();
    }
    schema.paths = fields.paths();
    waiting_bytes_ += all.size();
    waiting_by_id_[dataset->id] = &waiting_.emplace_back(std::move(schema));
    return absl::OkStatus();
  }

  // A reference by a path's parameter has no field, and so is none of DataHub's.
  absl::Status AddOwnForeignKeys(Survey& survey, const SurveyedDataset& dataset,
                                 const DataHubFields& fields, Schema& schema) {
    for (const discovery::Reference* reference : dataset.references) {
      if (reference->from_fields.empty() || reference->to_fields.empty()) continue;
      const SurveyedDataset& parent = survey.datasets()[reference->to];
      const std::string from = fields.PathOf(reference->from_fields.back());
      if (from.empty()) continue;
      APIMETA_ASSIGN_OR_RETURN(const std::string to,
                               PathIn(survey, parent, reference->to_fields.back()));
      AddForeignKey(schema, reference->from_fields.back(), from, targets_[parent.id].urn, to);
    }
    return absl::OkStatus();
  }

  // The parent may not be written yet.
  absl::StatusOr<std::string> PathIn(Survey& survey, const SurveyedDataset& parent,
                                     const std::string& field) {
    const auto [known, is_new] = parent_paths_.try_emplace({parent.id, field});
    const Type* body = parent.dataset->first_call.response->body.type;
    if (!is_new || body == nullptr) return known->second;
    APIMETA_ASSIGN_OR_RETURN(
        const FieldTree tree,
        FieldTree::Of({parent.dataset->merged}, survey, discovery::Exposure::View::kCatalog));
    return known->second = DataHubFields(*body, tree, {}).PathOf(field);
  }

  void AddForeignKey(Schema& schema, const std::string& field, const std::string& parent_id) {
    const Target& parent = targets_[parent_id];
    AddForeignKey(schema, field, schema.paths[field], parent.urn, parent.key_path);
  }

  static void AddForeignKey(Schema& schema, std::string_view name, std::string_view from,
                            std::string_view parent_urn, std::string_view to) {
    if (from.empty() || to.empty()) return;
    schema.foreign_keys.push_back(
        JsonObject()
            .Text("name", name)
            .Json("foreignFields", JsonStrings(std::vector{FieldUrn(parent_urn, to)}))
            .Json("sourceFields", JsonStrings(std::vector{FieldUrn(schema.urn, from)}))
            .Text("foreignDataset", parent_urn)
            .Close());
  }

  void WriteSchema(Schema& schema) {
    Propose("dataset", schema.urn, "schemaMetadata",
            schema.aspect.Json("foreignKeys", JsonArray(schema.foreign_keys)).Close());
  }

  const std::string environment_;
  bool is_first_ = true;
  std::set<std::string> tags_;
  absl::flat_hash_map<std::string, int> name_uses_;
  // By the dataset's id.
  absl::flat_hash_map<std::string, Target> targets_;
  absl::flat_hash_map<std::pair<std::string, std::string>, std::string> parent_paths_;
  std::deque<Schema> waiting_;
  absl::flat_hash_map<std::string, Schema*> waiting_by_id_;
  size_t waiting_bytes_ = 0;
  int lost_references_ = 0;

  // Of the API in hand. There is a URN for each route.
  std::vector<std::string> urns_;
  absl::flat_hash_set<const SurveyedDataset*> open_;
  int cut_trees_ = 0;
};

}  // namespace

std::unique_ptr<Writer> MakeDataHubWriter(std::string environment, Batches& batches) {
  return std::make_unique<DataHubWriter>(std::move(environment), batches);
}

}  // namespace apimeta::inventory
