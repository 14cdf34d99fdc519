#include "core/inventory/formats/openmetadata_writer.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/uri.h"
#include "core/inventory/formats/field_tree.h"
#include "core/inventory/formats/json_object.h"
#include "core/inventory/formats/text_writer.h"
#include "core/model/field_shape.h"

namespace apimeta::inventory {
namespace {

using discovery::Payload;
using View = discovery::Exposure::View;

// Less room for a number. OpenMetadata allows 256 and 128 characters.
constexpr size_t kLongestName = 240;
constexpr size_t kLongestFieldName = 120;

// Gives out names that OpenMetadata takes, and that differ from each other.
class EntityNames {
 public:
  std::string Take(std::string_view wanted, size_t longest = kLongestName) {
    std::string name =
        absl::StrReplaceAll(CutText(Printable(wanted), longest), {{"::", ":_"}, {"\"", "'"}});
    absl::StrReplaceAll({{"::", ":_"}}, &name);
    if (name.empty()) name = "_";
    const int uses = ++uses_[name];
    return uses == 1 ? name : absl::StrCat(name, "~", uses);
  }

 private:
  absl::flat_hash_map<std::string, int> uses_;
};

// As a part of a fully qualified name.
std::string InFullName(const std::string& name) {
  return absl::StrContains(name, '.') ? absl::StrCat("\"", name, "\"") : name;
}

std::string_view DataTypeOf(const Type& type) {
  if (!type.enum_values.empty()) return "ENUM";
  switch (type.kinds) {
    case kString:
      return type.format == "date-time" ? "TIMESTAMP"
             : type.format == "date"    ? "DATE"
             : type.format == "binary"  ? "BYTES"
                                        : "STRING";
    case kInteger:
      return type.format == "int64" ? "LONG" : "INT";
    case kNumber:
      return type.format == "float" ? "FLOAT" : "DOUBLE";
    case kBoolean:
      return "BOOLEAN";
    case kArray:
      return "ARRAY";
    case kObject:
      return type.object == nullptr && type.map_values ? "MAP" : "RECORD";
    default:
      return type.is_mixed() ? "UNION" : "UNKNOWN";
  }
}

std::string PiiLabels(const std::vector<std::string_view>& classifications) {
  if (classifications.empty()) return "";
  return absl::StrCat(
      R"([{"tagFQN":"PII.Sensitive","source":"Classification","labelType":"Automated","state":"Suggested","reason":)",
      JsonString(absl::StrJoin(classifications, ", ")), "}]");
}

std::string FieldsOf(const FieldTree& tree, std::span<const FieldTree::Node> nodes) {
  EntityNames names;
  std::vector<const FieldTree::Node*> travelling;
  for (const FieldTree::Node& node : nodes) {
    if (tree.travels(node)) travelling.push_back(&node);
  }
  return JsonArray(travelling, [&](const FieldTree::Node* at) {
    const FieldTree::Node& node = *at;
    const Type& type = *node.field->type;
    const std::string name = names.Take(node.field->name, kLongestFieldName);
    return JsonObject()
        .Text("name", name)
        .Text("displayName", name == node.field->name ? "" : node.field->name)
        .Text("dataType", DataTypeOf(type))
        .Text("dataTypeDisplay", TypeInWords(type))
        .Text("description", tree.DescriptionOf(node))
        .Json("tags", PiiLabels(tree.PiiOf(node).own))
        .Json("children", FieldsOf(tree, tree.children(node)))
        .Close();
  });
}

std::string UrlOf(std::string_view base, std::string_view path) {
  if (!HttpOriginOf(base)) return "";
  return ResolveUri("", absl::StrCat(base, absl::StrReplaceAll(path, {{"[", "%5B"}, {"]", "%5D"}})))
      .value_or("");
}

class OpenMetadataWriter final : public TextWriter {
 public:
  using TextWriter::TextWriter;

  void BeginApi(Survey& survey,
                const absl::flat_hash_set<const SurveyedDataset*>& /*open*/) override {
    const v1::InventoryApi& api = survey.entry();
    const v1::ApiOwner& owner = api.owner();
    service_ = service_names_.Take(api.name());
    collection_names_ = {};
    endpoint_names_ = {};
    collections_.clear();
    owners_.clear();
    cut_trees_ = 0;
    tags_.clear();
    for (const Tag& tag : survey.api().tags) tags_.try_emplace(tag.name, tag.description);
    if (!owner.openmetadata_id().empty()) {
      owners_ = absl::StrCat("[",
                             JsonObject()
                                 .Text("id", owner.openmetadata_id())
                                 .Text("type", owner.person() ? "user" : "team")
                                 .Text("name", owner.name())
                                 .Close(),
                             "]");
    } else if (!owner.name().empty()) {
      survey.api().diagnostics.Warn(
          v1::DIAGNOSTIC_CODE_SETTING_LOST, {},
          absl::StrCat("OpenMetadata takes an owner only by its UUID, so ", Quoted(owner.name()),
                       " is only named in the service's description. Add its 'openmetadata_id'."));
    }
    const std::string_view text = survey.api().description;
    // A POST leaves a service that exists as it is, with its connection.
    Send("POST", "/v1/services/apiServices",
         JsonObject()
             .Text("name", service_)
             .Text("displayName", api.title())
             .Text("serviceType", "Rest")
             .Text("description", owners_.empty() && !owner.name().empty()
                                      ? absl::StrCat("Owner: ", owner.name(), "\n\n", text)
                                      : text));
  }

  absl::Status AddRoute(Survey& survey, const Route& route, std::span<const Flow> flows) override {
    for (const discovery::Call& call : route.calls) {
      discovery::PiiSet pii = 0;
      for (const Flow& flow : flows)
        pii |= flow.call == &call && !flow.payload.is_error ? flow.pii.own : 0;
      APIMETA_RETURN_IF_ERROR(AddEndpoint(survey, route, call, pii));
    }
    return absl::OkStatus();
  }

  void EndRoutes(Survey& survey) override { ReportCutTrees(cut_trees_, survey); }

 private:
  void Send(std::string_view method, std::string_view path, JsonObject& body) {
    Write(Printable(JsonObject()
                        .Text("method", method)
                        .Text("path", path)
                        .Json("body", body.Json("owners", owners_).Close())
                        .Close()),
          "\n");
  }

  // Its full name. The first use creates it.
  const std::string& CollectionOf(const discovery::Call& call) {
    const Operation& operation = *call.operation;
    // The connector files all methods of a path by the tag of the first.
    const Operation& first =
        *std::ranges::min_element(call.path->operations, {}, &Operation::position);
    const std::string_view tag = !first.tags.empty() ? first.tags.front()
                                 : call.is_webhook   ? "webhooks"
                                                     : kUntagged;
    std::string& full_name = collections_[tag];
    if (!full_name.empty()) return full_name;
    const std::string name = collection_names_.Take(tag);
    Send("PUT", "/v1/apiCollections",
         JsonObject()
             .Text("name", name)
             .Text("service", InFullName(service_))
             .Text("description", tags_[tag])
             .Text("endpointURL", UrlOf(discovery::BaseUrlOf(operation.servers), "")));
    return full_name = absl::StrCat(InFullName(service_), ".", InFullName(name));
  }

  // Of the first body that goes that way, and of a request's parameters.
  absl::StatusOr<std::string> SchemaOf(Survey& survey, std::span<const Payload> payloads,
                                       bool is_response) {
    std::vector<const Object*> records;
    const Payload* body = nullptr;
    bool is_outgoing = false;
    for (const Payload& payload : payloads) {
      if (payload.status.empty() == is_response || payload.is_error) continue;
      is_outgoing = payload.is_outgoing();
      if (!payload.is_body()) {
        if (!is_response) records.push_back(payload.value.type->object);
      } else if (body == nullptr || (payload.is_json && !body->is_json)) {
        body = &payload;
      }
    }
    if (body != nullptr) {
      APIMETA_ASSIGN_OR_RETURN(const FieldShape shape,
                               ShapeOf(*body->value.type, survey.api().types));
      records.insert(records.begin(), shape.object);
    }
    APIMETA_ASSIGN_OR_RETURN(
        const FieldTree tree,
        FieldTree::Of(std::move(records), survey, is_outgoing ? View::kOutgoing : View::kIncoming));
    cut_trees_ += tree.is_cut();
    return tree.top().empty() ? ""
                              : JsonObject()
                                    .Text("schemaType", "JSON")
                                    .Json("schemaFields", FieldsOf(tree, tree.top()))
                                    .Close();
  }

  absl::Status AddEndpoint(Survey& survey, const Route& route, const discovery::Call& call,
                           discovery::PiiSet pii) {
    const Operation& operation = *call.operation;
    const std::vector<Payload> payloads = discovery::PayloadsOf(call, survey.api().types.store());
    APIMETA_ASSIGN_OR_RETURN(const std::string request, SchemaOf(survey, payloads, false));
    APIMETA_ASSIGN_OR_RETURN(const std::string response, SchemaOf(survey, payloads, true));
    const std::string& collection = CollectionOf(call);
    Send(
        "PUT", "/v1/apiEndpoints",
        JsonObject()
            .Text("name",
                  endpoint_names_.Take(absl::StrCat(absl::StripSuffix(route.name, "/"), "/",
                                                    absl::AsciiStrToLower(operation.method_name))))
            .Text("displayName", absl::StrCat(operation.method_name, " ", route.name))
            .Text("apiCollection", collection)
            .Text("description",
                  operation.description.empty() ? operation.summary : operation.description)
            .Text("endpointURL",
                  call.is_webhook ? "" : UrlOf(discovery::BaseUrlOf(operation.servers), route.name))
            .Text("requestMethod", operation.method < Method::kQuery ? operation.method_name : "")
            .Json("requestSchema", request)
            .Json("responseSchema", response)
            .Json("tags", PiiLabels(survey.classifier().NamesOf(pii))));
    return absl::OkStatus();
  }

  EntityNames service_names_;

  // Of the API in hand.
  std::string service_;
  std::string owners_;
  EntityNames collection_names_;
  EntityNames endpoint_names_;
  // The description of each tag, and the full name of its collection.
  absl::flat_hash_map<std::string_view, std::string_view> tags_;
  absl::flat_hash_map<std::string_view, std::string> collections_;
  int cut_trees_ = 0;
};

}  // namespace

std::unique_ptr<Writer> MakeOpenMetadataWriter(Batches& batches) {
  return std::make_unique<OpenMetadataWriter>(batches);
}

}  // namespace apimeta::inventory
