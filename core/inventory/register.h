#ifndef APIMETA_CORE_INVENTORY_REGISTER_H_
#define APIMETA_CORE_INVENTORY_REGISTER_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/inventory.pb.h"
#include "core/discovery/traffic.h"
#include "core/inventory/pii_finder.h"
#include "core/inventory/survey.h"

namespace apimeta::inventory {

// The personal data in one payload.
struct Flow {
  // As in v1::PiiFlow, without its fields.
  v1::PiiFlow Header(const Survey& survey, const Route& route) const;

  const discovery::Call* call = nullptr;
  discovery::Payload payload;
  // The media types that have this schema, with spaces between them.
  std::string media_types;
  discovery::Exposure::Sets pii;
  // Empty unless places were asked for. They live as long as the register.
  std::vector<const PiiPlaces*> places;
};

// Where personal data travels in the calls of one API.
class Register {
 public:
  Register(Survey& survey, bool with_places);

  absl::StatusOr<std::vector<Flow>> FlowsOf(const Route& route);
  // Sets the counts and the classifications, and warns of what the budget left out.
  void Close(v1::InventoryApi& entry);

 private:
  absl::Status AddFlows(const discovery::Call& call, std::vector<Flow>& flows);
  absl::Status AddPlaces(Flow& flow);

  Survey& survey_;
  bool with_places_;
  PiiFinder outgoing_;
  PiiFinder incoming_;
  discovery::Exposure::Sets pii_;
  int calls_ = 0;
  int calls_with_pii_ = 0;
  int open_calls_with_pii_ = 0;
  int past_budget_ = 0;
};

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_REGISTER_H_
