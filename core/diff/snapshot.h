#ifndef APIMETA_CORE_DIFF_SNAPSHOT_H_
#define APIMETA_CORE_DIFF_SNAPSHOT_H_

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/list.h"
#include "core/discovery/traffic.h"
#include "core/model/api.h"
#include "core/resource/path_name.h"

namespace apimeta::diff {

// The payloads of one call, in both directions.
struct CallPayloads {
  // It has a body without a declared shape, or may have one that could not be read.
  bool returns_undeclared_data() const;

  discovery::Call call;
  // The data that clients load: the bodies of successful responses, or of a webhook. A body that is
  // not JSON counts only if the call has no JSON one.
  List<discovery::Payload> data;
  // All other payloads, which are checked only for personal data.
  List<discovery::Payload> others;
};

// An HTTP method: its enum value, which sorts it, and its name.
using Verb = std::pair<Method, std::string_view>;

// A path, a webhook or a callback. It includes paths that a catalog leaves out: those that a later
// version supersedes, and those that return no record.
struct Endpoint {
  bool has_data() const;

  // "/orders", or "webhook orderPaid".
  std::string name;
  // `name` with the path of the server's URL in front: "/v1/orders".
  std::string url;
  PathName dataset;
  Place place;
  std::map<Verb, CallPayloads> methods;
};

// One version of an API, as a comparison sees it.
using Snapshot = std::vector<Endpoint>;

Snapshot SnapshotOf(Api& api);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_SNAPSHOT_H_
