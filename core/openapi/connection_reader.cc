#include "core/openapi/connection_reader.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

namespace apimeta {
namespace {

// In the order of SecurityScheme::Kind.
constexpr std::string_view kKinds[] = {"apiKey", "http", "oauth2", "openIdConnect", "mutualTLS"};

// The elements of an array, or the keys of an object. `container` may be null.
List<std::string_view> TextsOf(const Value* container) {
  List<std::string_view> texts;
  if (container == nullptr) return texts;
  for (const Value& member : *container)
    texts.push_back(container->is_array() ? member.text() : member.key());
  return texts;
}

SecurityScheme::Flow FlowOf(std::string_view name, const Value& flow) {
  return {name, TextOf(flow, "tokenUrl"), TextsOf(flow.Find("scopes"))};
}

}  // namespace

void ConnectionReader::ReadApi() {
  const Place root = api_.place;
  api_.servers = is_swagger_ ? SwaggerServers(root.value->Find("schemes"))
                             : ServersOf(root).value_or(Span<Server>());
  security_ = {};
  security_ = SecurityOf(root);
  api_.security_schemes.clear();
  const std::optional<Place> holder = is_swagger_ ? root : references_.ObjectAt(root, "components");
  const std::optional<Place> schemes =
      holder
          ? references_.ObjectAt(*holder, is_swagger_ ? "securityDefinitions" : "securitySchemes")
          : std::nullopt;
  if (!schemes) return;
  for (const Value& entry : *schemes->value) {
    if (std::optional<SecurityScheme> scheme = ReadScheme(schemes->At(entry)))
      api_.security_schemes.push_back(*std::move(scheme));
  }
}

// Without a host or a scheme, that of the document's own URL holds.
Span<Server> ConnectionReader::SwaggerServers(const Value* schemes) {
  const std::string_view host = TextOf(*api_.place.value, "host");
  const std::string_view base_path = TextOf(*api_.place.value, "basePath");
  std::vector<Server>& servers = api_.server_lists.emplace_back();
  for (const std::string_view scheme : TextsOf(host.empty() ? nullptr : schemes))
    servers.push_back({absl::StrCat(scheme, "://", host, base_path)});
  if (servers.empty() && !(host.empty() && base_path.empty()))
    servers.push_back({absl::StrCat(host.empty() ? "" : "//", host, base_path)});
  return {servers};
}

std::optional<Span<Server>> ConnectionReader::ServersOf(Place holder) {
  const Value* list = holder.value->Find(is_swagger_ ? "schemes" : "servers");
  if (list == nullptr || list->size() == 0) return std::nullopt;
  if (is_swagger_) return SwaggerServers(list);
  std::vector<Server>& servers = api_.server_lists.emplace_back();
  for (const Value& entry : *list) {
    if (entry.Find("url") == nullptr) {
      api_.diagnostics.Warn(v1::DIAGNOSTIC_CODE_INVALID_VALUE, holder.At(entry),
                            "This server is left out. It needs a 'url'.");
      continue;
    }
    Server& server = servers.emplace_back(std::string(TextOf(entry, "url")));
    const Value* variables = entry.Find("variables");
    if (variables == nullptr) continue;
    for (const Value& variable : *variables) {
      server.variables.push_back({variable.key(), TextOf(variable, "default")});
    }
  }
  return Span<Server>(servers);
}

Span<SecurityRequirement> ConnectionReader::SecurityOf(Place operation) {
  const Value* list = operation.value->Find("security");
  if (list == nullptr || !list->is_array()) return security_;
  std::vector<SecurityRequirement>& requirements = api_.security_lists.emplace_back();
  for (const Value& entry : *list) {
    SecurityRequirement& requirement = requirements.emplace_back();
    for (const Value& use : entry) requirement.uses.push_back({use.key(), TextsOf(&use)});
  }
  return {requirements};
}

std::optional<SecurityScheme> ConnectionReader::ReadScheme(Place entry) {
  const std::optional<Place> place = references_.AsObject(entry);
  if (!place) return std::nullopt;
  const Value& value = *place->value;
  const bool is_basic = is_swagger_ && TextOf(value, "type") == "basic";
  const auto* kind = std::ranges::find(kKinds, is_basic ? "http" : TextOf(value, "type"));
  if (kind == std::end(kKinds)) {
    api_.diagnostics.Warn(v1::DIAGNOSTIC_CODE_INVALID_VALUE, *place,
                          "This security scheme is left out, since its 'type' is not known.");
    return std::nullopt;
  }
  SecurityScheme scheme = {.name = entry.value->key(),
                           .kind = static_cast<SecurityScheme::Kind>(kind - kKinds),
                           .description = TextOf(value, "description"),
                           .key_location = TextOf(value, "in"),
                           .key_name = TextOf(value, "name"),
                           .http_scheme = is_basic ? "basic" : TextOf(value, "scheme"),
                           .place = *place};
  if (const Value* flows = value.Find("flows")) {
    for (const Value& flow : *flows) scheme.flows.push_back(FlowOf(flow.key(), flow));
  } else if (const std::string_view flow = TextOf(value, "flow"); !flow.empty()) {
    scheme.flows.push_back(FlowOf(flow == "application"  ? "clientCredentials"
                                  : flow == "accessCode" ? "authorizationCode"
                                                         : flow,
                                  value));
  }
  return scheme;
}

}  // namespace apimeta
