#include "core/inventory/register.h"

#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace apimeta::inventory {

using discovery::Exposure;

v1::PiiFlow Flow::Header(const Survey& survey, const Route& route) const {
  v1::PiiFlow header;
  header.set_api(survey.entry().name());
  header.set_method(CutText(call->operation->method_name, kMaxNameBytes));
  header.set_path(route.name);
  header.set_direction(payload.direction);
  header.set_carrier(payload.carrier);
  header.set_status(CutText(payload.status, kMaxNameBytes));
  header.set_media_types(CutText(media_types, kMaxNameBytes));
  header.set_needs_login(call->NeedsLogin());
  if (route.dataset != nullptr) header.set_dataset_id(route.dataset->id);
  return header;
}

Register::Register(Survey& survey, bool with_places)
    : survey_(survey),
      with_places_(with_places),
      outgoing_(survey, Exposure::View::kOutgoing),
      incoming_(survey, Exposure::View::kIncoming) {}

absl::Status Register::AddPlaces(Flow& flow) {
  PiiFinder& finder = flow.payload.is_outgoing() ? outgoing_ : incoming_;
  APIMETA_ASSIGN_OR_RETURN(const PiiFinder::Found found, finder.In(flow.payload.value));
  past_budget_ += found.is_past_budget;
  for (const PiiPlaces* places : {found.usual, found.further}) {
    if (places != nullptr) flow.places.push_back(places);
  }
  return absl::OkStatus();
}

absl::Status Register::AddFlows(const discovery::Call& call, std::vector<Flow>& flows) {
  // Several media types usually refer to one schema.
  absl::flat_hash_map<std::tuple<const void*, Kinds, v1::Direction, v1::Carrier, std::string_view>,
                      size_t>
      known;
  bool has_pii = false, returns_pii = false;
  for (const discovery::Payload& payload :
       discovery::PayloadsOf(call, survey_.api().types.store())) {
    const Type& type = *payload.value.type;
    APIMETA_ASSIGN_OR_RETURN(Exposure::Sets pii, survey_.ExposureIn(payload).Inside(type));
    const discovery::PiiSet bare = survey_.classifier().ClassifyValue(payload.value).pii;
    pii |= {bare, bare};
    if (pii.all == 0) continue;
    const Object* record = InnermostOf(type).object;
    const auto [flow, is_new] =
        known.try_emplace({record ? static_cast<const void*>(record) : &type, type.kinds,
                           payload.direction, payload.carrier, payload.status},
                          flows.size());
    if (!is_new) {
      absl::StrAppend(&flows[flow->second].media_types, " ", payload.media_type);
      continue;
    }
    flows.push_back({&call, payload, std::string(payload.media_type), pii});
    if (with_places_) APIMETA_RETURN_IF_ERROR(AddPlaces(flows.back()));
    pii_ |= pii;
    // One schema of errors with a user in it would make every call count.
    if (payload.is_error) continue;
    has_pii |= pii.own != 0;
    returns_pii |= pii.own != 0 && payload.direction == v1::DIRECTION_RESPONSE;
  }
  ++calls_;
  calls_with_pii_ += has_pii;
  open_calls_with_pii_ += returns_pii && !call.NeedsLogin();
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Flow>> Register::FlowsOf(const Route& route) {
  std::vector<Flow> flows;
  for (const discovery::Call& call : route.calls) APIMETA_RETURN_IF_ERROR(AddFlows(call, flows));
  return flows;
}

void Register::Close(v1::InventoryApi& entry) {
  entry.set_calls(calls_);
  entry.set_calls_with_pii(calls_with_pii_);
  entry.set_open_calls_with_pii(open_calls_with_pii_);
  for (const std::string_view name : survey_.classifier().NamesOf(pii_.own))
    entry.add_own_pii(name);
  for (const std::string_view name : survey_.classifier().NamesOf(pii_.all & ~pii_.own))
    entry.add_expandable_pii(name);
  if (past_budget_ == 0) return;
  survey_.api().diagnostics.Warn(
      v1::DIAGNOSTIC_CODE_UNFOLDING_CUT, {},
      absl::StrCat(
          "In ", Counted(past_budget_, "payload"), " the register lists the nearest ",
          survey_.unfold().max_fields(),
          " places, and one of each further classification. Every field of personal data is "
          "still listed once for the API. For more, raise options.unfold (--unfold-fields)."));
}

}  // namespace apimeta::inventory
