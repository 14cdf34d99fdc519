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

// What travels in one call.
struct Exchange {
  // It has a body without a declared shape, or may have one that could not be read.
  bool returns_undeclared_data() const;

  discovery::Call call;
  // The data that clients load: the bodies of successes, or of a webhook. Those that are not JSON
  // count only if none is.
  List<discovery::Payload> data;
  // All else, in which only personal data is looked for.
  List<discovery::Payload> others;
};

// The order of a method, and its name.
using Verb = std::pair<Method, std::string_view>;

// A path, a webhook or a callback. Unlike a catalog's dataset, it may have a later version, or
// return no record.
struct Endpoint {
  bool has_data() const;

  // "/orders", or "webhook orderPaid".
  std::string name;
  // The same after the path of its server.
  std::string url;
  PathName dataset;
  Place place;
  std::map<Verb, Exchange> methods;
};

// One version of an API, as a comparison sees it.
using Snapshot = std::vector<Endpoint>;

Snapshot SnapshotOf(Api& api);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_SNAPSHOT_H_
