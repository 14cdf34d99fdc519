#ifndef APIMETA_CORE_INVENTORY_PII_FINDER_H_
#define APIMETA_CORE_INVENTORY_PII_FINDER_H_

#include <deque>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/node_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/base/list.h"
#include "core/discovery/exposure.h"
#include "core/inventory/survey.h"

namespace apimeta::inventory {

// A field of personal data in a payload.
struct PiiPlace {
  std::string_view expanded_at() const { return std::string_view(field).substr(0, expanded_size); }

  // The field's path from the top of the payload, such as "customer.email".
  std::string field;
  discovery::Verdict verdict;
  // The length of the prefix of `field` that names the first expandable id on the path: 8 for
  // "customer.email" if `customer` is one. 0 if there is none.
  size_t expanded_size = 0;
};
using PiiPlaces = List<PiiPlace>;

// Lists the personal data in the payloads of one API that go in one direction.
//
// Records that contain each other have more paths than can be listed. So the search stops at a
// field that is expandable or beyond the budget, and lists only the nearest place of each
// classification below it. The fields that this omits are listed once, with the first payload that
// has them, so every personal field is named somewhere.
class PiiFinder {
 public:
  PiiFinder(Survey& survey, discovery::Exposure::View view)
      : survey_(survey), exposure_(survey.exposure(view)), budget_(survey.unfold().max_fields()) {}

  struct Found {
    // The same for all payloads of a type. The lists live as long as the finder.
    const PiiPlaces* usual = nullptr;
    // The places that `usual` omits. Null unless this is the first payload that has them.
    const PiiPlaces* further = nullptr;
    bool is_past_budget = false;
  };
  absl::StatusOr<Found> In(const Field& value);

 private:
  // A step of the search: a value that contains records, and the path to it.
  struct Stop {
    const Type* type = nullptr;
    std::string way;
    size_t expanded_size = 0;
    // The record that has this value as a field, and the stop at which that record was found.
    const Object* holder = nullptr;
    const Stop* outer = nullptr;
  };
  using Stops = std::deque<Stop>;

  // Searches those records of `stop` for which `opens` is true. Their personal fields go to
  // `places`, and their fields that contain more personal data go to `next`.
  absl::Status Open(const Stop& stop, absl::FunctionRef<bool(const Object&)> opens,
                    PiiPlaces& places, Stops& next);
  absl::Status ListUsual(const Field& value, Stops& stops, Stops& closed, PiiPlaces& places,
                         bool& is_past_budget);
  // One place for each classification in `type`.
  absl::StatusOr<const PiiPlaces*> NearestIn(const Type& type);

  Survey& survey_;
  discovery::Exposure& exposure_;
  size_t budget_;
  std::deque<PiiPlaces> lists_;
  absl::flat_hash_map<std::pair<const Type*, std::string_view>, Found> known_;
  absl::node_hash_map<const void*, PiiPlaces> nearest_;
  // The records whose fields some payload has listed.
  absl::flat_hash_set<const Object*> listed_;
};

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_PII_FINDER_H_
