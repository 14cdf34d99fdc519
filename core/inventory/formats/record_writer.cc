#include "core/inventory/formats/record_writer.h"

#include <utility>

#include "absl/functional/function_ref.h"
#include "core/base/error.h"
#include "core/inventory/formats/text_writer.h"
#include "core/render/json_line.h"

namespace apimeta::inventory {
namespace {

// A long flow comes as several.
absl::Status ForEachMessage(Survey& survey, const Route& route, std::span<const Flow> flows,
                            absl::FunctionRef<void(v1::PiiFlow&)> take) {
  for (const Flow& flow : flows) {
    v1::PiiFlow message = flow.Header(survey, route);
    size_t bytes = 0;
    for (const PiiPlaces* places : flow.places) {
      APIMETA_RETURN_IF_ERROR(survey.budget().CountRecords(places->size()));
      for (const PiiPlace& place : *places) {
        if (bytes > kBatchBytes / 2) {
          take(message);
          message = flow.Header(survey, route);
          bytes = 0;
        }
        v1::PiiField& field = *message.add_fields();
        field.set_field(place.field);
        field.set_classification(place.verdict.classification);
        field.set_expanded_at(place.expanded_at());
        place.verdict.Explain(*field.mutable_guess());
        bytes += field.ByteSizeLong();
      }
    }
    take(message);
  }
  return absl::OkStatus();
}

class RecordWriter final : public Writer {
 public:
  explicit RecordWriter(Batches& batches) : batches_(batches) {}

  bool needs_catalog() const override { return true; }
  bool needs_places() const override { return true; }

  absl::Status AddRoute(Survey& survey, const Route& route, std::span<const Flow> flows) override {
    return ForEachMessage(survey, route, flows, [&](v1::PiiFlow& flow) {
      batches_.RoomFor(flow.ByteSizeLong()).add_flows()->Swap(&flow);
    });
  }
  void AddCatalog(v1::ExtractCatalogResponse& catalog) override {
    v1::BuildInventoryResponse& batch = batches_.RoomFor(catalog.ByteSizeLong());
    for (v1::Node& node : *catalog.mutable_nodes()) batch.add_nodes()->Swap(&node);
    for (v1::Relation& relation : *catalog.mutable_relations())
      batch.add_relations()->Swap(&relation);
  }
  void AddEntity(const v1::SharedEntity& entity) override {
    *batches_.RoomFor(entity.ByteSizeLong()).add_entities() = entity;
  }
  void AddReference(const CrossReference& reference) override {
    *batches_.RoomFor(reference.relation.ByteSizeLong()).add_relations() = reference.relation;
  }

 private:
  Batches& batches_;
};

class JsonlWriter final : public TextWriter {
 public:
  using TextWriter::TextWriter;

  bool needs_catalog() const override { return true; }
  bool needs_places() const override { return true; }

  absl::Status AddRoute(Survey& survey, const Route& route, std::span<const Flow> flows) override {
    return ForEachMessage(survey, route, flows, [&](v1::PiiFlow& flow) { Line("flow", flow); });
  }
  void AddCatalog(v1::ExtractCatalogResponse& catalog) override {
    for (const v1::Node& node : catalog.nodes()) Line("node", node);
    for (const v1::Relation& relation : catalog.relations()) Line("relation", relation);
  }
  void AddWarning(const v1::Diagnostic& warning) override { Line("diagnostic", warning); }
  void EndApi(const v1::InventoryApi& entry) override { Line("api", entry); }
  void AddEntity(const v1::SharedEntity& entity) override { Line("entity", entity); }
  void AddReference(const CrossReference& reference) override {
    Line("relation", reference.relation);
  }
  void Close(const v1::InventorySummary& summary) override { Line("summary", summary); }

 private:
  void Line(std::string_view key, const google::protobuf::Message& record) {
    render::WriteJsonLine(key, record, *this);
  }
};

}  // namespace

std::unique_ptr<Writer> MakeRecordWriter(Batches& batches) {
  return std::make_unique<RecordWriter>(batches);
}

std::unique_ptr<Writer> MakeJsonlWriter(Batches& batches) {
  return std::make_unique<JsonlWriter>(batches);
}

}  // namespace apimeta::inventory
