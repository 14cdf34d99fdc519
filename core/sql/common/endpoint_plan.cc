#include "core/sql/common/endpoint_plan.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "core/base/list.h"
#include "core/base/placeholders.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/base/uri.h"
#include "core/model/field_index.h"
#include "core/resource/paging.h"
#include "core/resource/response.h"
#include "core/resource/words.h"
#include "core/sql/common/logins.h"
#include "core/sql/common/parameters.h"
#include "core/sql/common/value_types.h"
#include "re2/re2.h"

namespace apimeta::sql {
namespace {

constexpr size_t kMostServers = 8;
constexpr size_t kMostAllowedValues = 100;

void AddServers(const Api& api, Span<Server> servers, v1::EndpointPlan& plan) {
  const std::string& document = api.place.document->uri;
  const auto add = [&](std::string url) {
    if (!IsHttpUri(url) && IsHttpUri(document))
      url = RelativeUri("", ResolveUri(WithoutQuery(document), url).value_or(url));
    plan.add_servers(WithoutPasswords(CutText(url, kMaxNameBytes)));
  };
  if (servers.empty() && IsHttpUri(document)) add("/");
  for (const Server& server : servers.first(std::min(servers.size(), kMostServers))) {
    add(FillPlaceholders(CutText(server.url, kMaxNameBytes), [&](std::string_view name) {
      const auto variable = std::ranges::find(server.variables, name, &Server::Variable::name);
      return variable == server.variables.end()
                 ? Braced(name)
                 : std::string(CutText(variable->default_value, kMaxNameBytes));
    }));
  }
}

void DescribeValue(const Type& type, v1::EndpointParameter& described) {
  const Type& value = type.element();
  described.set_is_list(type.kinds == kArray);
  described.set_kind(ScalarKindOf(&value, v1::VALUE_KIND_JSON));
  if (value.enum_values.size() > kMostAllowedValues) return;
  for (const std::string_view allowed : value.enum_values)
    described.add_allowed_values(CutText(allowed, kMaxNameBytes));
  if (described.required() && value.enum_values.size() == 1)
    described.set_value(described.allowed_values(0));
}

// Many lists leave out closed or archived records unless a filter is told "all".
std::string ValueForAll(const Parameter& parameter) {
  const Span<std::string_view> allowed = parameter.field.type->element().enum_values;
  for (const std::string_view value : allowed) {
    if (allowed.size() > 2 &&
        (absl::EqualsIgnoreCase(value, "all") || absl::EqualsIgnoreCase(value, "any")))
      return std::string(value);
  }
  static constexpr LazyRE2 kListed = {R"re(\b(?:and|or) ["'`]?(all|any)["'`]?(?:[.)]|$))re"};
  std::string value;
  if (allowed.empty() && ListHas("state status", Squeezed(parameter.field.name)))
    RE2::PartialMatch(parameter.description, *kListed, &value);
  return value;
}

void DescribeParameter(const Parameter& parameter, bool is_filter,
                       v1::EndpointParameter& described) {
  DescribeValue(*parameter.field.type, described);
  described.set_style(CutText(parameter.style, kMaxNameBytes));
  described.set_explode(parameter.explodes);
  if (described.required() && !parameter.default_value.empty())
    described.set_value(parameter.default_value);
  if (is_filter) described.set_default_value(CutText(parameter.default_value, kMaxNameBytes));
  if (is_filter) described.set_value_for_all(ValueForAll(parameter));
  if (!described.value_for_all().empty()) described.set_value(described.value_for_all());
}

void DescribeParameters(const Operation& operation, const Object* record,
                        v1::SqlEndpoint& endpoint) {
  absl::flat_hash_set<std::string_view> filters;
  for (const v1::SqlFilter& filter : endpoint.filters()) {
    // A field whose own values include "all" is filtered by it.
    const Field* field = FindField(record, filter.column());
    const auto is_all = [](std::string_view value) { return ListHas("all any", Squeezed(value)); };
    if (field == nullptr || std::ranges::none_of(field->type->enum_values, is_all))
      filters.insert(filter.param());
  }
  absl::flat_hash_map<std::pair<int, std::string_view>, const Parameter*> declared;
  for (const Parameter& parameter : operation.parameters)
    declared[{LocationOf(parameter), parameter.field.name}] = &parameter;
  const Object* body =
      operation.request.type == nullptr ? nullptr : RecordOf(*operation.request.type);
  for (v1::EndpointParameter& described : *endpoint.mutable_parameters()) {
    if (const auto found = declared.find({described.location(), described.name()});
        found != declared.end()) {
      DescribeParameter(*found->second, filters.contains(described.name()), described);
    } else if (const Field* field = FindField(body, described.name())) {
      DescribeValue(*field->type, described);
    }
  }
}

bool IsEvent(const Object* record) {
  return FindField(record, "data") != nullptr &&
         std::ranges::all_of(record->fields, [](const Field& field) {
           return ListHas("data event id retry", field.name);
         });
}

void DescribeResponse(const Response& response, const Type* records, v1::SqlEndpoint& endpoint) {
  v1::EndpointPlan& plan = *endpoint.mutable_plan();
  const std::string_view media_type = response.body.media_type;
  if (!absl::StrContains(media_type, '*')) plan.set_accept(CutText(media_type, kMaxNameBytes));
  if (endpoint.response_format() == v1::RESPONSE_FORMAT_UNSPECIFIED)
    endpoint.set_response_format(plan.endless() ? v1::RESPONSE_FORMAT_NDJSON
                                                : FormatOf(media_type));
  if (records == nullptr) return;
  if (endpoint.response_format() == v1::RESPONSE_FORMAT_SSE)
    plan.set_records_are_events(IsEvent(RecordOf(*records)));
  if (MapRecordOf(*records) != nullptr) {
    plan.set_records_shape(v1::RECORDS_SHAPE_MAP);
  } else if (records->kinds == kArray) {
    plan.set_records_shape(v1::RECORDS_SHAPE_LIST);
  }
}

}  // namespace

v1::ResponseFormat FormatOf(std::string_view media_type) {
  const std::string name = Squeezed(media_type.substr(0, media_type.find(';')));
  if (name == "texteventstream") return v1::RESPONSE_FORMAT_SSE;
  for (const std::string_view end : {"ndjson", "jsonl", "jsonlines", "jsonseq", "streamjson"}) {
    if (name.ends_with(end)) return v1::RESPONSE_FORMAT_NDJSON;
  }
  return v1::RESPONSE_FORMAT_JSON;
}

void AddEndpointPlan(const Api& api, const Operation* operation, const Response* response,
                     v1::SqlEndpoint& endpoint) {
  v1::EndpointPlan& plan = *endpoint.mutable_plan();
  AddServers(api, operation == nullptr ? api.servers : operation->servers, plan);
  if (operation == nullptr) return AddLogins(api, Operation(), plan);
  AddLogins(api, *operation, plan);
  const Type* records =
      response == nullptr ? nullptr : TypeAt(response->body.type, StepsOf(endpoint.records_path()));
  const Object* record = records == nullptr ? nullptr : RecordOf(*records);
  // Kubernetes answers a watch with one event after another.
  const Type* body = response == nullptr ? nullptr : response->body.type;
  plan.set_endless(absl::StrContains(endpoint.path(), "/watch/") && body != nullptr &&
                   FindField(body->object, "type") && FindField(body->object, "object"));
  DescribeParameters(*operation, record, endpoint);
  if (response != nullptr) DescribeResponse(*response, records, endpoint);
  const std::vector<std::string> paging = PagingParametersOf(*operation);
  // One name alone, such as "size", does not make a list of what looks like one record.
  if (endpoint.suggestions().has_records() ||
      plan.records_shape() != v1::RECORDS_SHAPE_UNSPECIFIED || paging.size() > 1)
    plan.mutable_paging_parameters()->Add(paging.begin(), paging.end());
}

}  // namespace apimeta::sql
