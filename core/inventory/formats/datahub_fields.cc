#include "core/inventory/formats/datahub_fields.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/inventory/formats/json_object.h"

namespace apimeta::inventory {
namespace {

struct DataHubType {
  // In a field's path, and the name of the record of its type.
  std::string_view token;
  std::string_view record;
};

DataHubType TypeOf(const Type& type) {
  if (!type.enum_values.empty()) return {"enum", "Enum"};
  switch (type.kinds) {
    case kString:
      return {"string", "String"};
    case kInteger:
      return {"integer", "Number"};
    case kNumber:
      return {"number", "Number"};
    case kBoolean:
      return {"boolean", "Boolean"};
    case kArray:
      return {"array", "Array"};
    case kObject:
      return type.object == nullptr && type.map_values ? DataHubType{"map", "Map"}
                                                       : DataHubType{"object", "Record"};
    default:
      return type.is_mixed() ? DataHubType{"union", "Union"} : DataHubType{"object", "Null"};
  }
}

std::string Within(std::string_view outer, const Type& type, std::string_view name) {
  return absl::StrCat(outer, ".[type=", TypeOf(type).token, "]", name.empty() ? "" : ".", name);
}

JsonObject FieldAt(std::string_view path, const Type& type) {
  JsonObject field;
  field.Text("fieldPath", path)
      .Flag("nullable", type.is_nullable())
      .Json("type",
            absl::StrCat(R"({"type":{"com.linkedin.schema.)", TypeOf(type).record, R"(Type":{}}})"))
      .Text("nativeDataType", TypeInWords(type));
  return field;
}

}  // namespace

std::vector<std::string> PiiTags(const std::vector<std::string_view>& classifications) {
  std::vector<std::string> tags;
  if (!classifications.empty()) tags.emplace_back("PII");
  for (const std::string_view name : classifications) tags.push_back(absl::StrCat("PII.", name));
  return tags;
}

std::string UrnPart(std::string_view text) {
  constexpr size_t kLongest = 200;
  return PercentEscape(CutText(Printable(text), kLongest), ",()");
}

std::string GlobalTags(const std::vector<std::string>& tags) {
  const auto association = [](const std::string& tag) {
    return JsonObject().Text("tag", "urn:li:tag:" + UrnPart(tag)).Close();
  };
  return tags.empty() ? "" : JsonObject().Json("tags", JsonArray(tags, association)).Close();
}

DataHubFields::DataHubFields(const Type& body, const FieldTree& tree,
                             const std::vector<std::string>& key)
    : tree_(tree), key_(key) {
  const std::string root = Within("[version=2.0]", body, "");
  if (body.object == nullptr) jsons_.push_back(FieldAt(root, body).Close());
  AddFields(AddElements(root, body, nullptr), "", tree.top());
}

std::string DataHubFields::PathOf(std::string_view dotted) const {
  const auto found = paths_.find(dotted);
  return found == paths_.end() ? "" : found->second;
}

std::string DataHubFields::AddElements(std::string path, const Type& type,
                                       const FieldTree::Pii* pii) {
  constexpr int kMostLevels = 8;
  const Type* at = &type;
  for (int level = 0; level < kMostLevels && at->kinds == kArray && at->items; ++level) {
    at = at->items;
    path = Within(path, *at, TypeOf(*at).token);
    jsons_.push_back(
        FieldAt(path, *at).Json("globalTags", pii ? GlobalTags(PiiTags(pii->own)) : "").Close());
  }
  return path;
}

void DataHubFields::AddFields(const std::string& outer, std::string_view prefix,
                              std::span<const FieldTree::Node> nodes) {
  for (const FieldTree::Node& node : nodes) {
    const Field& field = *node.field;
    const std::string dotted = absl::StrCat(prefix, field.name),
                      path = Within(outer, *field.type, field.name);
    // A request may have a field that the response has too.
    if (!paths_.try_emplace(dotted, path).second) continue;
    const std::vector<std::string> tags = PiiTags(tree_.PiiOf(node).own);
    tags_.insert(tags.begin(), tags.end());
    jsons_.push_back(FieldAt(path, *field.type)
                         .Text("description", tree_.DescriptionOf(node))
                         .Json("globalTags", GlobalTags(tags))
                         .Flag("isPartOfKey", std::ranges::count(key_, dotted) > 0)
                         .Text("jsonProps", JsonObject().Flag("required", field.required).Close())
                         .Close());
    AddFields(AddElements(path, *field.type, &tree_.PiiOf(node)), dotted + ".",
              tree_.children(node));
  }
}

}  // namespace apimeta::inventory
