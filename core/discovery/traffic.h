#ifndef APIMETA_CORE_DISCOVERY_TRAFFIC_H_
#define APIMETA_CORE_DISCOVERY_TRAFFIC_H_

#include <string>
#include <string_view>
#include <vector>

#include "apimeta/v1/discovery.pb.h"
#include "core/base/list.h"
#include "core/model/api.h"

namespace apimeta::discovery {

// The data in one part of an HTTP request or response, such as its body, query or headers.
struct Payload {
  bool is_body() const { return carrier == v1::CARRIER_BODY || carrier == v1::CARRIER_FORM; }
  // Whether the API sends it. Outgoing data has no writeOnly fields, and incoming data no readOnly
  // fields.
  bool is_outgoing() const {
    return direction == v1::DIRECTION_RESPONSE || direction == v1::DIRECTION_WEBHOOK;
  }

  v1::Direction direction = v1::DIRECTION_UNSPECIFIED;
  v1::Carrier carrier = v1::CARRIER_BODY;
  // Set only for a response.
  std::string_view status;
  bool is_error = false;
  // Set only for a body.
  std::string_view media_type;
  bool is_json = false;
  // The data's type. Parameters or headers become the fields of one record. For a body the name may
  // be the path's noun, such as "email" for GET /users/{id}/emails; otherwise it is empty.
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

// The options with which the Api must be read for the functions below.
ReadOptions TrafficOptions();

// Each path's operations followed by their callbacks, and then the webhooks.
std::vector<Call> CallsOf(const Api& api);

// Every payload of the call that has a schema: success responses (lowest status first), error
// responses, and then the request.
std::vector<Payload> PayloadsOf(const Call& call, TypeStore& store);

// "query", "form", "request" and so on.
std::string_view NameOf(v1::Carrier carrier);
std::string_view NameOf(v1::Direction direction);

// The URL of the first server, with its variables set to their defaults. It may be empty.
std::string BaseUrlOf(Span<Server> servers);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_TRAFFIC_H_
