#include "core/inventory/formats/page_writer.h"

#include <deque>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/inventory/formats/field_tree.h"
#include "core/inventory/formats/json_object.h"
#include "core/inventory/formats/text_writer.h"
#include "core/inventory/page/page_text.h"
#include "core/model/field_shape.h"
#include "core/render/json_line.h"

namespace apimeta::inventory {
namespace {

using View = discovery::Exposure::View;

std::string JsonOfGuess(const discovery::Verdict& verdict) {
  v1::Guess guess;
  verdict.Explain(guess);
  return render::JsonOf(guess);
}

class PageWriter final : public TextWriter {
 public:
  PageWriter(const std::string& title, Batches& batches) : TextWriter(batches) {
    Write(kPageStart, "[", AsScriptText(JsonObject().Text("title", title).Close()));
  }

  bool needs_places() const override { return true; }

  void BeginApi(Survey& survey,
                const absl::flat_hash_set<const SurveyedDataset*>& /*open*/) override {
    records_.clear();
    unwritten_.clear();
    places_.clear();
    lists_.clear();
    Add("about", JsonObject()
                     .Text("api", survey.entry().name())
                     .Text("description", survey.api().description)
                     .Close());
  }

  absl::Status AddRoute(Survey& survey, const Route& route, std::span<const Flow> flows) override {
    for (const Flow& flow : flows) {
      const std::string places = JsonArray(
          flow.places, [&](const PiiPlaces* list) { return absl::StrCat(NumberOf(*list)); });
      Add("flow", JsonObject()
                      .Json("call", render::JsonOf(flow.Header(survey, route)))
                      .Json("isError", flow.payload.is_error ? "true" : "")
                      .Json("places", places)
                      .Close());
    }
    return route.leads_dataset() ? AddDataset(survey, *route.dataset) : absl::OkStatus();
  }

  void AddWarning(const v1::Diagnostic& warning) override {
    Add("warning", render::JsonOf(warning));
  }
  void EndApi(const v1::InventoryApi& entry) override { Add("api", render::JsonOf(entry)); }
  void AddEntity(const v1::SharedEntity& entity) override { Add("entity", render::JsonOf(entity)); }
  void AddReference(const CrossReference& reference) override {
    Add("reference", render::JsonOf(reference.relation));
  }
  void Close(const v1::InventorySummary& /*summary*/) override { Write("]", kPageEnd); }

 private:
  // Without a '<', no text can end the element that holds it.
  static std::string AsScriptText(std::string_view json) {
    return absl::StrReplaceAll(Printable(json), {{"<", "\\u003c"}});
  }

  void Add(std::string_view key, std::string_view json) {
    Write(",\n{\"", key, "\":", AsScriptText(json), "}");
  }

  // Many flows share a list, and many lists share a verdict. Each is written once.
  int NumberOf(const PiiPlaces& places) {
    const auto [known, is_new] = places_.try_emplace(&places);
    if (!is_new) return known->second;
    const std::string json = absl::StrCat(
        "[",
        absl::StrJoin(places, ",",
                      [&](std::string* out, const PiiPlace& place) {
                        absl::StrAppend(
                            out, "[", JsonString(place.field), ",", NumberOf(place.verdict),
                            place.expanded_size == 0 ? "" : "," + JsonString(place.expanded_at()),
                            "]");
                      }),
        "]");
    const auto [same, is_first] = lists_.try_emplace(json, list_count_);
    if (is_first) {
      Add("places", json);
      ++list_count_;
    }
    return known->second = same->second;
  }

  int NumberOf(const discovery::Verdict& verdict) {
    const std::string json = JsonObject()
                                 .Text("classification", verdict.classification)
                                 .Json("guess", JsonOfGuess(verdict))
                                 .Close();
    const auto [known, is_new] = verdicts_.try_emplace(json, verdicts_.size());
    if (is_new) Add("verdict", json);
    return known->second;
  }

  std::string NumberOf(const Object& record) {
    const auto [known, is_new] = records_.try_emplace(&record, record_count_);
    if (is_new) {
      unwritten_.push_back(&record);
      ++record_count_;
    }
    return absl::StrCat(known->second);
  }

  absl::StatusOr<std::string> JsonOf(Survey& survey, const Object& record, const Field& field) {
    APIMETA_ASSIGN_OR_RETURN(const FieldShape shape, ShapeOf(*field.type, survey.api().types));
    APIMETA_ASSIGN_OR_RETURN(const discovery::PiiSet inside,
                             survey.exposure(View::kCatalog).Of(shape.object));
    const discovery::Verdict verdict = survey.VerdictOf(record, field);
    JsonObject json;
    json.Json("name", JsonString(field.name))
        .Text("type", TypeInWords(*field.type))
        .Text("description", field.type->description);
    if (verdict.pii != 0) json.Json("verdict", absl::StrCat(NumberOf(verdict)));
    if (shape.object != nullptr) json.Json("record", NumberOf(*shape.object));
    for (const auto& [flag, is_set] : {std::pair("required", field.required),
                                       {"deprecated", field.type->deprecated},
                                       {"holdsPii", inside != 0},
                                       {"expandable", discovery::IsExpandable(field)}}) {
      if (is_set) json.Flag(flag, true);
    }
    return json.Close();
  }

  absl::Status AddRecords(Survey& survey) {
    for (; !unwritten_.empty(); unwritten_.pop_front()) {
      const Object& record = *unwritten_.front();
      APIMETA_RETURN_IF_ERROR(survey.budget().CountRecords(record.fields.size()));
      std::vector<std::string> fields;
      for (const Field& field : record.fields) {
        APIMETA_ASSIGN_OR_RETURN(fields.emplace_back(), JsonOf(survey, record, field));
      }
      Add("record",
          JsonObject().Json("number", NumberOf(record)).Json("fields", JsonArray(fields)).Close());
    }
    return absl::OkStatus();
  }

  absl::Status AddDataset(Survey& survey, const SurveyedDataset& surveyed) {
    const Dataset& dataset = *surveyed.dataset;
    APIMETA_ASSIGN_OR_RETURN(discovery::Exposure::Sets pii,
                             survey.exposure(View::kCatalog).SetsOf(dataset.merged));
    APIMETA_ASSIGN_OR_RETURN(const discovery::Exposure::Sets added,
                             survey.exposure(View::kCatalog).SetsOf(dataset.added));
    pii |= added;
    const std::string record = NumberOf(*dataset.merged);
    APIMETA_RETURN_IF_ERROR(AddRecords(survey));
    const Path& path = *dataset.paths.front();
    Add("dataset",
        JsonObject()
            .Text("id", surveyed.id)
            .Text("api", survey.entry().name())
            .Text("group", surveyed.schema)
            .Json("paths",
                  JsonArray(dataset.paths, [](const Path* one) { return JsonString(one->name); }))
            .Json("methods",
                  JsonArray(path.operations,
                            [](const Operation& one) { return JsonString(one.method_name); }))
            .Text("description", DescriptionOf(path))
            .Json("key", surveyed.entity ? JsonStrings(surveyed.entity->primary_key) : "")
            .Json("ownPii", JsonStrings(survey.classifier().NamesOf(pii.own)))
            .Json("expandablePii", JsonStrings(survey.classifier().NamesOf(pii.all & ~pii.own)))
            .Json("record", record)
            .Close());
    for (const discovery::Reference* reference : surveyed.references) {
      Add("reference", JsonObject()
                           .Text("fromId", surveyed.id)
                           .Text("toId", survey.datasets()[reference->to].id)
                           .Json("fromFields", JsonStrings(reference->from_fields))
                           .Json("toFields", JsonStrings(reference->to_fields))
                           .Json("guess", render::JsonOf(reference->guess))
                           .Close());
    }
    return absl::OkStatus();
  }

  absl::flat_hash_map<std::string, int> verdicts_;
  int list_count_ = 0;
  int record_count_ = 0;

  // Of the API in hand.
  absl::flat_hash_map<const PiiPlaces*, int> places_;
  absl::flat_hash_map<std::string, int> lists_;
  absl::flat_hash_map<const Object*, int> records_;
  std::deque<const Object*> unwritten_;
};

}  // namespace

std::unique_ptr<Writer> MakePageWriter(const std::string& title, Batches& batches) {
  return std::make_unique<PageWriter>(title, batches);
}

}  // namespace apimeta::inventory
