#ifndef APIMETA_CORE_DISCOVERY_TRAFFIC_H_
#define APIMETA_CORE_DISCOVERY_TRAFFIC_H_

#include <string>
#include <string_view>
#include <vector>

#include "apimeta/v1/discovery.pb.h"
#include "core/base/list.h"
#include "core/model/api.h"

namespace apimeta::discovery {

// The data in one part of one message.
struct Payload {
  bool is_body() const { return carrier == v1::CARRIER_BODY || carrier == v1::CARRIER_FORM; }
  // The API sends it, so it has no writeOnly field. What the API takes has no readOnly one.
  bool is_outgoing() const {
    return direction == v1::DIRECTION_RESPONSE || direction == v1::DIRECTION_WEBHOOK;
  }

  v1::Direction direction = v1::DIRECTION_UNSPECIFIED;
  v1::Carrier carrier = v1::CARRIER_BODY;
  // Of a response.
  std::string_view status;
  bool is_error = false;
  // Of a body.
  std::string_view media_type;
  bool is_json = false;
  // Parameters and headers make a record. The name is what the path calls a bare value, if
  // anything.
  Field value;
};

// An operation, a webhook or a callback.
struct Call {
  const Path* path = nullptr;
  const Operation* operation = nullptr;
  // Of a callback: the path that registers it.
  const Path* caller = nullptr;
  // The API makes the call.
  bool is_webhook = false;

  // The path, the webhook's name, or a callback's path and expression.
  std::string Name() const;
  bool NeedsLogin() const;
};

// What the functions below need.
ReadOptions TrafficOptions();

// Those of each path, each followed by its callbacks, and then the webhooks.
std::vector<Call> CallsOf(const Api& api);

// All that travels in a call and has a schema: the responses first, lowest status first.
std::vector<Payload> PayloadsOf(const Call& call, TypeStore& store);

// "query", "form", "request" and so on.
std::string_view NameOf(v1::Carrier carrier);
std::string_view NameOf(v1::Direction direction);

// The URL of the operation's first server, with the defaults of its variables. It may be empty.
std::string BaseUrlOf(Span<Server> servers);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_TRAFFIC_H_
