#include "clients/cli/mermaid_format.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "clients/cli/graph_format.h"
#include "clients/cli/mermaid_text.h"

namespace apimeta::cli {
namespace {

// Names go in labels alone, since they may be doubled or be keywords.
std::string EntityId(const CatalogElement& element) {
  const bool is_own_class =
      element.parent != nullptr && element.parent->type == v1::NODE_TYPE_DATASET;
  return absl::StrCat("e", (is_own_class ? *element.parent : element).serial);
}

class MermaidFormat : public GraphFormat {
 public:
  MermaidFormat(Output& output, bool share_classes) : GraphFormat(share_classes), output_(output) {}

 private:
  // The far end of the line from a field to its class.
  std::string Describe(const v1::Node& node) override {
    if (node.defined_by().starts_with("Collection(")) return "o{";
    return node.required() && !node.nullable() ? "||" : "o|";
  }

  void WritePlatform(const CatalogElement& platform) override {
    if (platform.serial == 0) output_.Write("erDiagram\n");
    output_.Write("  %% ", MermaidString(platform.name), "\n");
  }

  void WriteSchemas(absl::Span<const CatalogElement* const> schemas, bool /*last*/) override {
    for (const CatalogElement* schema : schemas) {
      for (const CatalogElement* child : schema->children) WriteEntity(*schema, *child);
    }
    // Mermaid ignores the label of an entity that a line has already named.
    for (const CatalogElement* schema : schemas) {
      for (const CatalogElement* child : schema->children) WriteLines(*child);
    }
  }

  static absl::Span<const CatalogElement* const> AttributesOf(const CatalogElement& entity) {
    const CatalogElement* const owner =
        entity.type == v1::NODE_TYPE_DATASET ? entity.OwnClass() : &entity;
    if (owner == nullptr) return {};
    return owner->children;
  }

  void WriteEntity(const CatalogElement& schema, const CatalogElement& entity) {
    const std::string label =
        absl::StrCat(entity.type == v1::NODE_TYPE_DATASET ? "dataset " : "class ", schema.name, "/",
                     entity.Label());
    output_.Write("  ", EntityId(entity), "[", MermaidString(label), "] {\n");
    for (const CatalogElement* field : AttributesOf(entity)) {
      const std::string name = MermaidWord(field->name);
      output_.Write("    ", MermaidWord(field->TypeLabel()), " ", name);
      if (name != field->name) output_.Write(" ", MermaidString(field->name));
      output_.Write("\n");
    }
    output_.Write("  }\n");
  }

  void WriteLines(const CatalogElement& entity) {
    const std::string id = EntityId(entity);
    for (const CatalogElement* target : entity.defined_by) {
      output_.Write("  ", id, " ||..|| ", EntityId(*target), " : \"defined by\"\n");
    }
    for (const CatalogElement* field : AttributesOf(entity)) {
      for (const CatalogElement* target : field->defined_by) {
        output_.Write("  ", id, " ||--", field->MapValueClass() == nullptr ? field->details : "o{",
                      " ", EntityId(*target), " : ", MermaidString(field->name), "\n");
      }
    }
  }

  Output& output_;
};

}  // namespace

std::unique_ptr<CatalogFormat> MakeMermaidFormat(Output& output, bool share_classes) {
  return std::make_unique<MermaidFormat>(output, share_classes);
}

}  // namespace apimeta::cli
