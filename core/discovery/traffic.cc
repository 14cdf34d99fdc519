#include "core/discovery/traffic.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/placeholders.h"
#include "core/base/work.h"
#include "core/resource/path_shape.h"

namespace apimeta::discovery {
namespace {

const Type* MakeRecord(std::span<const Field> fields, Place place, TypeStore& store) {
  Type* type = store.NewType(place);
  type->kinds = kObject;
  type->object = store.KeepObject({store.Keep<Field>(fields), {}, place, type});
  return type;
}

// What a parameter says beside its schema counts as the schema's.
Field FieldOf(const Parameter& parameter, TypeStore& store) {
  Field field = parameter.field;
  if (parameter.pii_mark.empty() && (parameter.description.empty() || field.type->object))
    return field;
  Type* described = store.Keep(*field.type);
  if (!parameter.description.empty()) described->description = parameter.description;
  if (!parameter.pii_mark.empty()) described->pii_mark = parameter.pii_mark;
  field.type = described;
  return field;
}

// A parameter of the path travels whether it is declared or not.
void AddUndeclared(const Path& path, TypeStore& store, std::vector<Field>& fields) {
  for (const std::string_view name : PathShape(path.name).parameters) {
    if (std::ranges::count(fields, name, &Field::name) > 0) continue;
    Type* text = store.NewType(path.place);
    text->kinds = kString;
    fields.push_back({name, text, path.place, true});
  }
}

// "GET /users/{id}/emails" returns emails, but "POST /login" returns no login.
std::string_view NameOfValues(const Call& call, TypeStore& store) {
  const Method method = call.operation->method;
  if (method != Method::kGet && method != Method::kPut) return {};
  return store.KeepText(PathShape(call.path->name).noun);
}

}  // namespace

std::string Call::Name() const {
  return caller == nullptr ? std::string(path->name) : absl::StrCat(caller->name, " ", path->name);
}

bool Call::NeedsLogin() const {
  const auto is_login = [](const Parameter& parameter) {
    return parameter.field.required &&
           absl::EqualsIgnoreCase(parameter.field.name, "authorization");
  };
  if (std::ranges::any_of(operation->parameters, is_login)) return true;
  return !operation->security.empty() &&
         std::ranges::none_of(operation->security,
                              [](const SecurityRequirement& way) { return way.uses.empty(); });
}

ReadOptions TrafficOptions() {
  return {.request_bodies = true,
          .form_bodies = true,
          .example_bodies = true,
          .all_payloads = true,
          .connection = true,
          .type_details = true,
          .sent_requests = true,
          .call_details = true};
}

std::vector<Call> CallsOf(const Api& api) {
  std::vector<Call> calls;
  for (const Path& path : api.paths) {
    for (const Operation& operation : path.operations) calls.push_back({&path, &operation});
    for (const Operation& operation : path.operations) {
      for (const Path* callback : operation.callbacks) {
        for (const Operation& sent : callback->operations)
          calls.push_back({callback, &sent, &path, true});
      }
    }
  }
  for (const Path& webhook : api.webhooks) {
    for (const Operation& sent : webhook.operations)
      calls.push_back({&webhook, &sent, nullptr, true});
  }
  return calls;
}

std::vector<Payload> PayloadsOf(const Call& call, TypeStore& store) {
  const Operation& operation = *call.operation;
  const std::string_view name = NameOfValues(call, store);
  std::vector<Payload> payloads;
  const auto add_body = [&](const Body& body, Payload payload, Place place) {
    const bool is_guessed = body.type != nullptr && body.type->guessed;
    const Media example = {body.media_type, body.type};
    const auto add = [&](const Media& media) {
      payload.carrier = media.kind == Media::Kind::kForm ? v1::CARRIER_FORM : v1::CARRIER_BODY;
      payload.media_type = media.media_type;
      payload.is_json = media.kind == Media::Kind::kJson;
      payload.value = {payload.is_error ? "" : name, media.type, place};
      payloads.push_back(payload);
    };
    if (is_guessed) add(example);
    for (const Media& media : body.media) {
      if (!is_guessed || media.media_type != body.media_type) add(media);
    }
  };
  const auto add_fields = [&](std::span<const Field> fields, Payload payload) {
    if (fields.empty()) return;
    payload.value = {"", MakeRecord(fields, operation.place, store), operation.place};
    payloads.push_back(payload);
  };

  for (const List<Response>* responses : {&operation.responses, &operation.errors}) {
    for (const Response& response : *responses) {
      const Payload header = {
          call.is_webhook ? v1::DIRECTION_WEBHOOK_RESPONSE : v1::DIRECTION_RESPONSE,
          v1::CARRIER_HEADER, response.status, responses == &operation.errors};
      add_body(response.body, header, response.place);
      add_fields(response.headers, header);
    }
  }
  const v1::Direction direction = call.is_webhook ? v1::DIRECTION_WEBHOOK : v1::DIRECTION_REQUEST;
  add_body(operation.request, {direction}, operation.place);
  using enum Parameter::Location;
  for (const auto& [location, carrier] : {std::pair(kPath, v1::CARRIER_PATH),
                                          {kQuery, v1::CARRIER_QUERY},
                                          {kHeader, v1::CARRIER_HEADER},
                                          {kCookie, v1::CARRIER_COOKIE}}) {
    std::vector<Field> fields;
    for (const Parameter& parameter : operation.parameters) {
      if (parameter.location == location) fields.push_back(FieldOf(parameter, store));
    }
    if (location == kPath && !call.is_webhook) AddUndeclared(*call.path, store, fields);
    add_fields(fields, {direction, carrier});
  }
  return payloads;
}

std::string_view NameOf(v1::Carrier carrier) {
  constexpr std::string_view kNames[] = {"", "body", "form", "path", "query", "header", "cookie"};
  return kNames[carrier];
}

std::string_view NameOf(v1::Direction direction) {
  constexpr std::string_view kNames[] = {"", "request", "response", "webhook", "webhook response"};
  return kNames[direction];
}

std::string BaseUrlOf(Span<Server> servers) {
  if (servers.empty()) return "";
  const Server& server = servers.front();
  const std::string url = FillPlaceholders(server.url, [&](std::string_view name) {
    const auto variable = std::ranges::find(server.variables, name, &Server::Variable::name);
    return variable == server.variables.end() ? "" : std::string(variable->default_value);
  });
  return std::string(absl::StripSuffix(url, "/"));
}

}  // namespace apimeta::discovery
