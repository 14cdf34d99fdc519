#include "core/diff/snapshot.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace apimeta::diff {
namespace {

using discovery::Payload;

// `{}` and `{type: object}` promise nothing, and nor does an example.
bool DeclaresData(const Payload& payload) {
  const Type& body = *payload.value.type;
  if (!payload.is_body() || !payload.is_outgoing() || payload.is_error || body.guessed)
    return false;
  if (!payload.is_json) return InnermostOf(body).object != nullptr;
  return (body.kinds & (kScalars | kArray)) || body.object || body.map_values;
}

CallPayloads CallPayloadsOf(const discovery::Call& call, TypeStore& store) {
  const List<Payload> payloads = discovery::PayloadsOf(call, store);
  const bool has_json =
      std::ranges::any_of(payloads, [](const Payload& p) { return p.is_json && DeclaresData(p); });
  CallPayloads exchange = {call};
  for (const Payload& payload : payloads) {
    const bool is_data = DeclaresData(payload) && (payload.is_json || !has_json);
    (is_data ? exchange.data : exchange.others).push_back(payload);
  }
  return exchange;
}

std::string PathOfServer(const Operation& operation) {
  const std::string url = discovery::BaseUrlOf(operation.servers);
  const size_t host = url.find("//");
  const size_t path = host == std::string::npos ? 0 : url.find('/', host + 2);
  return path == std::string::npos ? "" : std::string(CutText(url.substr(path), kMaxNameBytes));
}

Endpoint EndpointOf(const discovery::Call& call) {
  const std::string name = call.Name();
  if (!call.is_webhook)
    return {name, PathOfServer(*call.operation) + name, NamePath(name), call.path->place};
  const std::string label = absl::StrCat(call.caller ? "callback " : "webhook ", name);
  return {label, label, {.dataset = label, .unversioned = label}, call.path->place};
}

}  // namespace

bool CallPayloads::returns_undeclared_data() const {
  const Operation& operation = *call.operation;
  if (!data.empty() || call.is_webhook) return false;
  return operation.incomplete || std::ranges::any_of(operation.responses, [](const Response& r) {
           return r.body.offers_json || !r.body.media.empty();
         });
}

bool Endpoint::has_data() const {
  return std::ranges::any_of(methods, [](const auto& entry) { return !entry.second.data.empty(); });
}

Snapshot SnapshotOf(Api& api) {
  Snapshot snapshot;
  std::pair<const Path*, const Path*> in_hand;
  for (const discovery::Call& call : discovery::CallsOf(api)) {
    const std::pair path(call.path, call.caller);
    if (std::exchange(in_hand, path) != path) snapshot.push_back(EndpointOf(call));
    snapshot.back().methods[{call.operation->method, call.operation->method_name}] =
        CallPayloadsOf(call, api.types.store());
  }
  return snapshot;
}

}  // namespace apimeta::diff
