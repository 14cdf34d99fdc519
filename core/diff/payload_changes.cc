#include "core/diff/payload_changes.h"

#include <array>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/error.h"
#include "core/base/list.h"
#include "core/base/text.h"
#include "core/diff/pairing.h"
#include "core/diff/variant_pairs.h"

namespace apimeta::diff {
namespace {

using discovery::Payload;
using discovery::PiiSet;

// Ways to recognise a payload, the surest first.
std::string Exactly(const Payload& p) { return absl::StrCat(p.status, " ", p.media_type); }
std::string ByMediaType(const Payload& p) { return std::string(p.media_type); }
std::string ByOutline(const Payload& p) {
  return absl::StrCat(p.is_json, OutlineOf(*p.value.type));
}
std::string ByStatus(const Payload& p) { return absl::StrCat(p.is_json, p.status); }
std::string ByLanguage(const Payload& p) { return absl::StrCat(p.is_json); }

// "response 202 application/json".
std::string Label(const Payload& payload) {
  std::vector<std::string_view> words = {
      discovery::NameOf(payload.direction), payload.status,
      payload.is_body() ? payload.media_type : discovery::NameOf(payload.carrier)};
  std::erase(words, "");
  return std::string(CutText(absl::StrJoin(words, " "), kMaxNameBytes));
}

// "POST /orders request body", "GET /orders query", "GET /orders response 404".
std::string Where(const CallInHand& call, const Payload& payload) {
  if (!payload.status.empty()) {
    return absl::StrCat(call.name, " response ", CutText(payload.status, kMaxNameBytes),
                        payload.is_body() ? "" : " header");
  }
  return absl::StrCat(call.name, payload.carrier == v1::CARRIER_BODY ? " request " : " ",
                      discovery::NameOf(payload.carrier));
}

// The old payloads of a call, by what a new one may have in common with them.
class Forerunners {
 public:
  explicit Forerunners(const CallPayloads* was) {
    if (was == nullptr) return;
    for (const List<Payload>* payloads : {&was->data, &was->others}) {
      for (const Payload& payload : *payloads) {
        for (std::string& key : KeysOf(payload)) by_key_.try_emplace(std::move(key), &payload);
      }
    }
  }

  // Null if nothing went that way before.
  const Payload* Of(const Payload& payload) const {
    for (const std::string& key : KeysOf(payload)) {
      if (const auto found = by_key_.find(key); found != by_key_.end()) return found->second;
    }
    return nullptr;
  }

 private:
  static std::array<std::string, 4> KeysOf(const Payload& p) {
    const std::string way = absl::StrCat(p.direction, p.is_body() ? 0 : p.carrier, p.is_error);
    return {absl::StrCat(way, "=", Exactly(p)), absl::StrCat(way, "~", OutlineOf(*p.value.type)),
            absl::StrCat(way, "#", p.status), way};
  }

  absl::flat_hash_map<std::string, const Payload*> by_key_;
};

}  // namespace

absl::Status CompareData(const CallInHand& call, const CallPayloads& was, const CallPayloads& is,
                         Comparison& comparison) {
  const size_t root = comparison.findings().AddRoot(call.dataset, call.name, is.data[0].direction);
  Pairing pairing(was.data.size(), is.data.size());
  for (const auto key_of : {Exactly, ByMediaType, ByOutline, ByStatus, ByLanguage})
    pairing.PairBy(was.data, is.data, key_of);

  // One that is left over may be a twin of one that is not, as text/json is of application/json.
  absl::flat_hash_map<std::string, const Payload*> new_by_old_outline, old_by_new_outline;
  absl::flat_hash_set<std::string_view> old_statuses;
  for (size_t i = 0; i < was.data.size(); ++i) {
    old_statuses.insert(was.data[i].status);
    if (pairing.OfOld(i) == Pairing::kNone) continue;
    const Payload& partner = is.data[pairing.OfOld(i)];
    APIMETA_RETURN_IF_ERROR(comparison.CompareData(root, was.data[i], partner));
    if (was.data.size() == is.data.size()) continue;
    new_by_old_outline.try_emplace(ByOutline(was.data[i]), &partner);
    old_by_new_outline.try_emplace(ByOutline(partner), &was.data[i]);
  }
  for (size_t i = 0; i < was.data.size(); ++i) {
    if (pairing.OfOld(i) != Pairing::kNone) continue;
    const Payload& gone = was.data[i];
    if (const Payload* heir = new_by_old_outline[ByOutline(gone)]) {
      APIMETA_RETURN_IF_ERROR(comparison.CompareData(root, gone, *heir));
    } else {
      comparison.AddFinding(root, {v1::CHANGE_KIND_PAYLOAD_REMOVED, true, Label(gone)},
                            gone.value.place, {});
    }
  }
  for (size_t i = 0; i < is.data.size(); ++i) {
    if (pairing.OfNew(i) != Pairing::kNone) continue;
    const Payload& come = is.data[i];
    if (const Payload* forerunner = old_by_new_outline[ByOutline(come)]) {
      APIMETA_RETURN_IF_ERROR(comparison.CompareData(root, *forerunner, come));
      continue;
    }
    // A client chooses the media type, but the API chooses the status.
    APIMETA_ASSIGN_OR_RETURN(const PiiSet exposed, comparison.NewPii(come));
    comparison.AddFinding(
        root, {v1::CHANGE_KIND_PAYLOAD_ADDED, !old_statuses.contains(come.status), "", Label(come)},
        {}, come.value.place, exposed, comparison.CircumstancesOf(is.call, std::span(&come, 1)));
  }
  return absl::OkStatus();
}

absl::Status CompareOthers(const CallInHand& call, const CallPayloads* was, const CallPayloads& is,
                           Comparison& comparison) {
  std::optional<Forerunners> forerunners;
  absl::flat_hash_set<std::tuple<const Type*, v1::Direction, bool>> seen;
  for (const Payload& payload : is.others) {
    APIMETA_ASSIGN_OR_RETURN(PiiSet exposed, comparison.NewPii(payload));
    if (exposed == 0 ||
        !seen.emplace(payload.value.type, payload.direction, payload.is_error).second)
      continue;
    if (!forerunners) forerunners.emplace(was);
    const Payload* before = forerunners->Of(payload);
    const auto root = [&](std::string name) {
      return comparison.findings().AddRoot(call.dataset, std::move(name), payload.direction);
    };
    // The names in a path are not sent, so only what they hold counts.
    if (payload.carrier == v1::CARRIER_PATH && before != nullptr) {
      APIMETA_ASSIGN_OR_RETURN(const PiiSet known, comparison.OldPii(*before));
      exposed &= ~known;
      if (exposed == 0) continue;
    }
    if (before != nullptr || !payload.is_body()) {
      APIMETA_RETURN_IF_ERROR(comparison.ComparePii(root(Where(call, payload)), before, payload));
    } else {
      comparison.AddFinding(root(call.name),
                            {v1::CHANGE_KIND_PAYLOAD_ADDED, false, "", Label(payload)}, {},
                            payload.value.place, exposed,
                            comparison.CircumstancesOf(is.call, std::span(&payload, 1)));
    }
  }
  return absl::OkStatus();
}

}  // namespace apimeta::diff
