#include "core/openapi/api_reader.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/document/keyword_path.h"

namespace apimeta {
namespace {

std::optional<Method> MethodNamed(std::string_view key, OpenApiVersion version) {
  const Method last = version == OpenApiVersion::k32 ? Method::kQuery : Method::kTrace;
  for (int i = 0; i <= static_cast<int>(last); ++i) {
    const auto method = static_cast<Method>(i);
    if (absl::EqualsIgnoreCase(key, MethodName(method))) return method;
  }
  return std::nullopt;
}

// Whether a path item has operations or parameters of its own.
bool HasCalls(const Value& item, OpenApiVersion version) {
  for (const Value& member : item) {
    if (member.key() == "parameters" || member.key() == "additionalOperations" ||
        member.key() == "servers" || MethodNamed(member.key(), version)) {
      return true;
    }
  }
  return false;
}

bool IsSuccess(std::string_view status) {
  return status.size() == 3 && status[0] == '2' &&
         (absl::EqualsIgnoreCase(status, "2XX") ||
          (absl::ascii_isdigit(status[1]) && absl::ascii_isdigit(status[2])));
}

// Any number of references may lead to one `target`.
template <typename T, typename Read>
T ReadOnce(const Value& source, Place target, absl::flat_hash_map<const Value*, T>& shared,
           Read read) {
  if (target.value == &source) return read();
  const auto [known, is_new] = shared.try_emplace(target.value);
  if (is_new) known->second = read();
  return known->second;
}

}  // namespace

ApiReader::ApiReader(DocumentSet& documents, OpenApiVersion version, const ReadOptions& options,
                     Budget& budget, Api& api)
    : documents_(documents),
      version_(version),
      options_(options),
      api_(api),
      references_(documents, api.diagnostics, budget.limits().max_depth),
      schemas_(version, options.type_details, references_, api.naming, api.types.store(),
               api.diagnostics),
      calls_(version, references_, schemas_, api.diagnostics),
      bodies_(version, options, references_, schemas_, api),
      connection_(version, references_, api) {
  api_.place = {&documents.main(), &documents.main().root()};
}

void ApiReader::Read() {
  for (const Document* document : documents_.InOrder()) {
    for (const uint32_t index : document->duplicates) {
      const Value& member = document->values[index];
      if (IsData(*member.parent())) continue;
      api_.diagnostics.Warn(v1::DIAGNOSTIC_CODE_DUPLICATE_KEY, {document, &member},
                            absl::StrCat("The key ", Quoted(member.key()),
                                         " stands more than once, and only the last one counts. "
                                         "Remove or rename the others."));
    }
  }
  ReadInfo();
  ReadPaths();
  schemas_.ReadQueued();
}

void ApiReader::Explore(std::span<const AbsentReference> arrived) {
  for (const AbsentReference& absent : arrived) {
    if (absent.is_schema) schemas_.TypeOfTarget(absent.reference);
  }
  if (!std::ranges::all_of(arrived, &AbsentReference::is_schema)) {
    ReadPaths();
  }
  schemas_.ReadQueued();
}

std::string_view ApiReader::TextAt(Place parent, std::string_view key, size_t max_bytes) {
  const Value* value = parent.value->Find(key);
  if (value == nullptr || value->kind() == Value::Kind::kNull) return {};
  return api_.diagnostics.Fit(parent.At(*value), max_bytes);
}

void ApiReader::ReadInfo() {
  const Place root = api_.place;
  if (const std::optional<Place> info = references_.ObjectAt(root, "info")) {
    api_.title = TextAt(*info, "title", kMaxNameBytes);
    api_.version = TextAt(*info, "version", kMaxNameBytes);
    api_.description = TextAt(*info, "description");
  }
  if (const Value* tags = root.value->Find("tags")) {
    for (const Value& value : *tags) {
      const Place tag = root.At(value);
      api_.tags.push_back({TextAt(tag, "name", kMaxNameBytes), TextAt(tag, "description"), tag});
    }
  }
}

void ApiReader::ReadWebhooks() {
  api_.webhooks.clear();
  const Value* member = api_.place.value->Find("webhooks");
  // As OpenAPI 3.0 documents have them.
  if (member == nullptr && options_.sent_requests) member = api_.place.value->Find("x-webhooks");
  if (member == nullptr || member->size() == 0) return;
  if (!options_.sent_requests) {
    return api_.diagnostics.Inform(v1::DIAGNOSTIC_CODE_NOT_MAPPED, api_.place.At(*member),
                                   "Webhooks are requests that the API sends, and are left out.");
  }
  const std::optional<Place> webhooks = references_.AsObject(api_.place.At(*member));
  if (!webhooks) return;
  is_sent_ = true;
  for (const Value& item : *webhooks->value)
    api_.webhooks.push_back(ReadPath(webhooks->At(item), MethodSet::All()));
  is_sent_ = false;
}

// Those of a webhook or of a callback are left out, since they may lead round in a circle.
void ApiReader::ReadCallbacks(Place callbacks, Operation& operation) {
  if (!options_.sent_requests || is_sent_) {
    return api_.diagnostics.Inform(v1::DIAGNOSTIC_CODE_NOT_MAPPED, callbacks,
                                   "Callbacks are requests that the API sends, and are left out.");
  }
  is_sent_ = true;
  for (const Value& named : *callbacks.value) {
    const std::optional<Place> callback = references_.AsObject(callbacks.At(named));
    if (!callback) continue;
    for (const Value& item : *callback->value) {
      if (item.key().starts_with("x-")) continue;
      const Path path = ReadPath(callback->At(item), MethodSet::All());
      operation.callbacks.push_back(&api_.callbacks.emplace_back(path));
    }
  }
  is_sent_ = false;
}

void ApiReader::ReadPaths() {
  api_.paths.clear();
  api_.name_lists.clear();
  api_.link_lists.clear();
  api_.operation_lists.clear();
  shared_paths_.clear();
  shared_query_names_.clear();
  shared_responses_.clear();
  shared_requests_.clear();
  api_.callbacks.clear();
  api_.server_lists.clear();
  api_.security_lists.clear();
  if (options_.connection) connection_.ReadApi();
  ReadWebhooks();
  if (const std::optional<Place> paths = references_.ObjectAt(api_.place, "paths")) {
    api_.paths.reserve(paths->value->size());
    for (const Value& item : *paths->value) {
      if (item.key().starts_with("x-")) continue;
      const std::string_view name = CutText(item.key(), kMaxNameBytes);
      api_.paths.push_back(ReadPath(
          paths->At(item), options_.methods_of ? options_.methods_of(name) : MethodSet::All()));
    }
  }
  if (const Value* more = api_.place.value->Find("x-ms-paths"); more && more->size() > 0) {
    api_.diagnostics.Warn(v1::DIAGNOSTIC_CODE_NOT_MAPPED, api_.place.At(*more),
                          "The paths under x-ms-paths are left out. Move them under 'paths'.");
  }
  if (api_.paths.empty()) {
    api_.diagnostics.Warn(v1::DIAGNOSTIC_CODE_NO_PATHS, api_.place,
                          "The document has no paths, so there is nothing to map.");
  }
}

Path ApiReader::ReadPath(Place item, MethodSet wanted) {
  const std::string_view name = api_.diagnostics.FitKey(item);
  if (wanted.empty()) return {.name = name, .place = item};
  const std::optional<Place> target = references_.AsObject(item);
  const bool refers = ReferenceIn(*item.value) != nullptr;
  const bool only_refers = refers && target && !HasCalls(*item.value, version_);
  Path path;
  if (only_refers) {
    // Reading may add to the map, through a callback.
    const std::pair key(target->value, wanted.ToString(" "));
    const auto shared = shared_paths_.find(key);
    path = shared != shared_paths_.end() ? shared->second : ReadPathItems({&*target, 1}, wanted);
    shared_paths_.try_emplace(key, path);
    // Its own words, if it has any, outrank those of the target.
    for (auto [key, text] :
         {std::pair("summary", &path.summary), {"description", &path.description}}) {
      if (const std::string_view own = TextAt(item, key); !own.empty()) *text = own;
    }
  } else if (refers && target) {
    // Unlike other references, a path item's adds to what stands beside it.
    path = ReadPathItems(std::array{item, *target}, wanted);
  } else if (refers || target) {
    path = ReadPathItems({&item, 1}, wanted);
  }
  path.name = name;
  path.place = item;
  path.incomplete |= !target && item.value->kind() != Value::Kind::kNull;
  return path;
}

Path ApiReader::ReadPathItems(std::span<const Place> items, MethodSet wanted) {
  std::vector<Parameter> parameters;
  for (const Place item : items | std::views::reverse) {
    if (options_.call_details) calls_.ReadParameters(item, parameters);
  }
  Path path;
  std::vector<Operation>& operations = api_.operation_lists.emplace_back();
  for (const Place item : items) ReadPathItem(item, wanted, parameters, path, operations);
  for (Operation& operation : operations) ReadInherited(items, operation);
  std::ranges::sort(operations, {},
                    [](const Operation& o) { return std::pair(o.method, o.position); });
  path.operations = operations;
  return path;
}

void ApiReader::ReadInherited(std::span<const Place> items, Operation& operation) {
  for (const Place item : items) AddQueryNames(item, operation);
  AddQueryNames(operation.place, operation);
  if (version_ == OpenApiVersion::k20 && options_.request_bodies)
    operation.request = bodies_.ReadSwaggerRequest(operation.place, items);
  if (!options_.connection) return;
  std::optional<Span<Server>> servers = connection_.ServersOf(operation.place);
  for (const Place item : items) {
    if (!servers) servers = connection_.ServersOf(item);
  }
  operation.servers = servers.value_or(api_.servers);
  operation.security = connection_.SecurityOf(operation.place);
}

void ApiReader::AddQueryNames(Place holder, Operation& operation) {
  if (!options_.paging_names && !options_.call_details) return;
  const Value* member = holder.value->Find("parameters");
  const std::optional<Place> list = member ? references_.Peek(holder.At(*member)) : std::nullopt;
  if (!list) return;
  const Span<std::string_view> names = ReadOnce(*member, *list, shared_query_names_, [&] {
    std::vector<std::string_view> read = calls_.ReadQueryNames(*list);
    return read.empty() ? Span<std::string_view>()
                        : Span<std::string_view>(api_.name_lists.emplace_back(std::move(read)));
  });
  if (!names.empty()) operation.query_names.push_back(names);
}

void ApiReader::ReadPathItem(Place item, MethodSet wanted, std::span<const Parameter> parameters,
                             Path& path, std::vector<Operation>& operations) {
  if (path.summary.empty()) path.summary = TextAt(item, "summary");
  if (path.description.empty()) path.description = TextAt(item, "description");
  const auto add = [&](Method method, std::string_view name, Place at) {
    if (!wanted.contains(method) ||
        (method != Method::kOther &&
         std::ranges::count(operations, method, &Operation::method) > 0))
      return;
    const std::optional<Place> place = references_.AsObject(at);
    path.incomplete |= !place;
    if (!place) return;
    Operation& operation = operations.emplace_back(ReadOperation(*place, parameters));
    operation.method = method;
    operation.method_name = name;
    operation.position = operations.size() - 1;
  };
  for (const Value& member : *item.value) {
    if (const std::optional<Method> method = MethodNamed(member.key(), version_)) {
      add(*method, MethodName(*method), item.At(member));
    } else if (version_ == OpenApiVersion::k32 && member.key() == "additionalOperations") {
      for (const Value& other : member)
        add(Method::kOther, api_.diagnostics.FitKey(item.At(other)), item.At(other));
    }
  }
}

Operation ApiReader::ReadOperation(Place place, std::span<const Parameter> inherited) {
  Operation operation = {.place = place};
  operation.summary = TextAt(place, "summary");
  operation.description = TextAt(place, "description");
  if (options_.call_details) {
    operation.parameters.assign(inherited.begin(), inherited.end());
    calls_.ReadParameters(place, operation.parameters);
    calls_.ReadExtensions(operation);
  }
  for (const Value& value : *place.value) {
    const Place member = place.At(value);
    const std::string_view key = value.key();
    if (key == "deprecated") {
      operation.deprecated = value.is_true();
    } else if (key == "operationId" && value.is_string()) {
      operation.id = api_.diagnostics.Fit(member, kMaxNameBytes);
    } else if (key == "tags") {
      if (value.is_string()) operation.tags.push_back(api_.diagnostics.Fit(member, kMaxNameBytes));
      for (const Value& tag : value) {
        operation.tags.push_back(api_.diagnostics.Fit(place.At(tag), kMaxNameBytes));
      }
      std::erase(operation.tags, "");
    } else if (key == "requestBody" && version_ == OpenApiVersion::k20) {
      bodies_.WarnOfMisplaced(place, {key}, "a parameter 'in: body', since this is Swagger 2.0");
    } else if (key == "requestBody" && options_.request_bodies) {
      if (const auto body = references_.AsObject(member))
        operation.request = ReadOnce(value, *body, shared_requests_, [&] {
          return bodies_.ReadContent(*body, BodyReader::Side::kRequest);
        });
    } else if (key == "responses") {
      const std::optional<Place> responses = references_.AsObject(member);
      if (responses) ReadResponses(*responses, operation);
      operation.incomplete |= !responses;
    } else if (key == "response") {
      bodies_.WarnOfMisplaced(place, {key}, "spelt 'responses'");
    } else if (key == "callbacks" && value.size() > 0) {
      ReadCallbacks(member, operation);
    }
  }
  return operation;
}

void ApiReader::ReadResponses(Place responses, Operation& operation) {
  const auto add = [&](const Value& value, List<Response>& list) {
    const std::optional<Place> target = references_.AsObject(responses.At(value));
    Response& response = list.emplace_back();
    if (target)
      response = ReadOnce(value, *target, shared_responses_, [&] { return ReadResponse(*target); });
    // Its media types are the operation's.
    if (target && version_ == OpenApiVersion::k20)
      response.body = bodies_.ReadSwaggerResponse(*target, operation.place);
    response.status = value.key();
    response.place = responses.At(value);
    operation.incomplete |= !target && value.kind() != Value::Kind::kNull;
  };
  for (const Value& value : *responses.value) {
    if (IsSuccess(value.key())) add(value, operation.responses);
  }
  const Value* fallback = operation.responses.empty() ? responses.value->Find("default") : nullptr;
  if (fallback != nullptr) add(*fallback, operation.responses);
  if (options_.all_payloads) {
    for (const Value& value : *responses.value) {
      if (!IsSuccess(value.key()) && &value != fallback && !value.key().starts_with("x-"))
        add(value, operation.errors);
    }
  }
  std::ranges::sort(operation.responses, {}, &Response::status);
}

Response ApiReader::ReadResponse(Place place) {
  Response response;
  if (version_ != OpenApiVersion::k20)
    response.body = bodies_.ReadContent(place, BodyReader::Side::kResponse);
  if (options_.links && place.value->Find("links") != nullptr) {
    calls_.ReadLinks(place, api_.link_lists.emplace_back());
    response.links = api_.link_lists.back();
  }
  const bool wants_headers = options_.call_details || options_.paging_names;
  if (const Value* headers = wants_headers ? place.value->Find("headers") : nullptr) {
    std::vector<std::string_view>& names = api_.name_lists.emplace_back();
    for (const Value& header : *headers) names.push_back(header.key());
    response.header_names = names;
    if (options_.all_payloads)
      response.headers = api_.types.store().Keep<Field>(calls_.ReadHeaders(place.At(*headers)));
  }
  return response;
}

}  // namespace apimeta
