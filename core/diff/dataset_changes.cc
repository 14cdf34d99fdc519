#include "core/diff/dataset_changes.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/list.h"
#include "core/base/placeholders.h"
#include "core/diff/pairing.h"
#include "core/diff/payload_changes.h"

namespace apimeta::diff {
namespace {

using discovery::Payload;
using discovery::PiiSet;

std::string CallOf(const Endpoint& endpoint, const Verb& method) {
  return absl::StrCat(method.second, " ", endpoint.name);
}

// "GET POST /orders": those that return data.
std::string CallsOf(const Endpoint& endpoint) {
  std::string calls;
  for (const auto& [method, exchange] : endpoint.methods) {
    if (!exchange.data.empty()) absl::StrAppend(&calls, method.second, " ");
  }
  return absl::StrCat(calls, endpoint.name);
}

std::string WithoutParameterNames(std::string_view path) {
  return FillPlaceholders(path, [](std::string_view /*name*/) { return "{}"; });
}

// Ways to recognise an endpoint, the surest first. A renamed parameter changes no data, and nor
// does a prefix that moves between the server and the paths.
std::string ByUrl(const Endpoint& endpoint) { return endpoint.url; }
std::string ByUrlShape(const Endpoint& endpoint) { return WithoutParameterNames(endpoint.url); }
std::string ByPath(const Endpoint& endpoint) { return endpoint.name; }
std::string ByShape(const Endpoint& endpoint) { return WithoutParameterNames(endpoint.name); }
std::string InAnyVersion(const Endpoint& endpoint) {
  return absl::StrCat(endpoint.has_data(), WithoutParameterNames(endpoint.dataset.unversioned));
}

const CallPayloads* Find(const Endpoint* endpoint, const Verb& method) {
  if (endpoint == nullptr) return nullptr;
  const auto found = endpoint->methods.find(method);
  return found == endpoint->methods.end() ? nullptr : &found->second;
}

bool HasData(const CallPayloads* exchange) {
  return exchange != nullptr && !exchange->data.empty();
}

class EndpointComparer {
 public:
  explicit EndpointComparer(Comparison& comparison) : comparison_(comparison) {}

  // Either may be null.
  absl::Status CompareData(const Endpoint* was, const Endpoint* is) {
    const bool had = was && was->has_data(), has = is && is->has_data();
    if (was != nullptr && (!had || has)) NoteUndeclaredRemoved(*was, is);
    if (had && has) return CompareMethods(*was, *is);
    if (had) {
      comparison_.AddFinding(RootOf(*was, CallsOf(*was)),
                             {v1::CHANGE_KIND_DATASET_REMOVED, true, CallsOf(*was)}, was->place,
                             {});
    }
    if (!has) return absl::OkStatus();
    PiiSet exposed = 0;
    uint32_t circumstances = 0;
    for (const auto& [method, exchange] : is->methods) {
      circumstances += comparison_.CircumstancesOf(exchange.call, {exchange.data});
      APIMETA_ASSIGN_OR_RETURN(const PiiSet more, PiiReturned(exchange));
      exposed |= more;
    }
    comparison_.AddFinding(RootOf(*is, CallsOf(*is)),
                           {v1::CHANGE_KIND_DATASET_ADDED, false, "", CallsOf(*is)}, {}, is->place,
                           exposed, circumstances);
    return absl::OkStatus();
  }

  absl::Status CompareOthers(const Endpoint* was, const Endpoint& is) {
    for (const auto& [method, exchange] : is.methods) {
      const CallPayloads* before = Find(was, method);
      const CallInHand call = {is.dataset.dataset, CallOf(is, method)};
      APIMETA_RETURN_IF_ERROR(diff::CompareOthers(call, before, exchange, comparison_));
      if (before != nullptr)
        APIMETA_RETURN_IF_ERROR(CompareLogin(is, call.name, *before, exchange));
    }
    return absl::OkStatus();
  }

 private:
  size_t RootOf(const Endpoint& endpoint, std::string call) {
    const bool is_webhook = endpoint.methods.begin()->second.call.is_webhook;
    return comparison_.findings().AddRoot(
        endpoint.dataset.dataset, std::move(call),
        is_webhook ? v1::DIRECTION_WEBHOOK : v1::DIRECTION_RESPONSE);
  }

  // A file or a free-form object is data too, though nothing in it can be compared.
  void NoteUndeclaredRemoved(const Endpoint& was, const Endpoint* is) {
    for (const auto& [method, exchange] : was.methods) {
      if (method.first != Method::kGet || !exchange.returns_undeclared_data() || Find(is, method))
        continue;
      comparison_.AddFinding(RootOf(was, CallOf(was, method)),
                             {is ? v1::CHANGE_KIND_METHOD_REMOVED : v1::CHANGE_KIND_DATASET_REMOVED,
                              true, CallOf(was, method)},
                             exchange.call.operation->place, {});
    }
  }

  absl::StatusOr<PiiSet> PiiOf(Span<Payload> payloads) {
    PiiSet all = 0;
    for (const Payload& payload : payloads) {
      if (!payload.is_outgoing()) continue;
      APIMETA_ASSIGN_OR_RETURN(const PiiSet more, comparison_.NewPii(payload));
      all |= more;
    }
    return all;
  }

  absl::StatusOr<PiiSet> PiiReturned(const CallPayloads& exchange) {
    return PiiOf({exchange.data});
  }

  absl::Status CompareLogin(const Endpoint& endpoint, const std::string& call,
                            const CallPayloads& was, const CallPayloads& is) {
    if (is.call.is_webhook || !was.call.NeedsLogin() || is.call.NeedsLogin())
      return absl::OkStatus();
    APIMETA_ASSIGN_OR_RETURN(const PiiSet in_data, PiiReturned(is));
    APIMETA_ASSIGN_OR_RETURN(const PiiSet in_others, PiiOf({is.others}));
    if ((in_data | in_others) == 0) return absl::OkStatus();
    comparison_.AddFinding(RootOf(endpoint, call),
                           {v1::CHANGE_KIND_LOGIN_REMOVED, false, "behind a login", "open to all"},
                           was.call.operation->place, is.call.operation->place,
                           in_data | in_others);
    return absl::OkStatus();
  }

  absl::Status CompareMethods(const Endpoint& was, const Endpoint& is) {
    if (was.dataset.version != is.dataset.version && ByUrlShape(was) != ByUrlShape(is)) {
      comparison_.AddFinding(RootOf(is, CallsOf(is)),
                             {v1::CHANGE_KIND_VERSION_CHANGED, true, was.name, is.name}, was.place,
                             is.place);
    }
    for (const auto& [method, before] : was.methods) {
      if (!HasData(&before)) continue;
      const Operation& old_operation = *before.call.operation;
      const CallPayloads* after = Find(&is, method);
      if (!HasData(after)) {
        comparison_.AddFinding(RootOf(is, CallOf(was, method)),
                               {v1::CHANGE_KIND_METHOD_REMOVED, true, CallOf(was, method)},
                               old_operation.place, {});
        continue;
      }
      const CallInHand call = {is.dataset.dataset, CallOf(is, method)};
      APIMETA_RETURN_IF_ERROR(diff::CompareData(call, before, *after, comparison_));
      if (const Operation& now = *after->call.operation;
          now.deprecated != old_operation.deprecated) {
        comparison_.AddFinding(RootOf(is, call.name), Deprecation(now.deprecated),
                               old_operation.place, now.place);
      }
    }
    for (const auto& [method, added] : is.methods) {
      if (!HasData(&added) || HasData(Find(&was, method))) continue;
      APIMETA_ASSIGN_OR_RETURN(const PiiSet exposed, PiiReturned(added));
      comparison_.AddFinding(RootOf(is, CallOf(is, method)),
                             {v1::CHANGE_KIND_METHOD_ADDED, false, "", CallOf(is, method)}, {},
                             added.call.operation->place, exposed,
                             comparison_.CircumstancesOf(added.call, {added.data}));
    }
    return absl::OkStatus();
  }

  Comparison& comparison_;
};

}  // namespace

absl::Status CompareDatasets(const Snapshot& before, const Snapshot& after,
                             Comparison& comparison) {
  Pairing pairing(before.size(), after.size());
  for (const auto key_of : {ByUrl, ByUrlShape, ByPath, ByShape, InAnyVersion})
    pairing.PairBy(before, after, key_of);
  const auto at = [](const Snapshot& snapshot, size_t index) {
    return index == Pairing::kNone ? nullptr : &snapshot[index];
  };

  // Data goes first, so that a class that travels both ways is shown in a response.
  EndpointComparer comparer(comparison);
  for (size_t i = 0; i < before.size(); ++i)
    APIMETA_RETURN_IF_ERROR(comparer.CompareData(&before[i], at(after, pairing.OfOld(i))));
  for (size_t i = 0; i < after.size(); ++i) {
    if (pairing.OfNew(i) == Pairing::kNone)
      APIMETA_RETURN_IF_ERROR(comparer.CompareData(nullptr, &after[i]));
  }
  APIMETA_RETURN_IF_ERROR(comparison.Run());
  for (size_t i = 0; i < after.size(); ++i)
    APIMETA_RETURN_IF_ERROR(comparer.CompareOthers(at(before, pairing.OfNew(i)), after[i]));
  return comparison.Run();
}

}  // namespace apimeta::diff
