#ifndef APIMETA_CORE_DIFF_FINDINGS_H_
#define APIMETA_CORE_DIFF_FINDINGS_H_

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "apimeta/v1/diff.pb.h"
#include "core/diff/dataset_reach.h"
#include "core/diff/field_changes.h"
#include "core/discovery/classifier.h"

namespace apimeta::diff {

// What a change is about.
struct Subject {
  // As in v1::Change.
  std::string class_name;
  std::string field;
  // Its name in v1::Change.id, which is unique in the API.
  std::string id;
  Place old_place;
  Place new_place;
  // An opaque key. Two subjects are the same if their places and their scope are.
  const void* scope = nullptr;
  // A digest of the personal fields that it exposes, their direction, and whether a login is
  // needed. It goes into the change's id, so a waiver stops matching when any of those changes.
  uint32_t circumstances = 0;
};

struct Finding {
  v1::Impact impact() const {
    return difference->is_breaking ? v1::IMPACT_BREAKING
           : exposed != 0          ? v1::IMPACT_PII
                                   : v1::IMPACT_COMPATIBLE;
  }

  const Difference* difference = nullptr;
  discovery::PiiSet exposed = 0;
  Subject subject;
  // The spots where it was found, and the name of its field in the first of them, if any.
  std::vector<size_t> spots;
  std::string_view step;
  // The node of DatasetReach's graph that stands for all of `spots`.
  size_t node = 0;
};

// The changes found so far, and the paths that lead to each from the API's calls. The paths form a
// graph whose nodes are called spots. A spot is a call (a root), or a record that calls lead to.
class Findings {
 public:
  // A spot for a call of a dataset, such as "GET /orders".
  size_t AddRoot(std::string_view dataset, std::string call, v1::Direction direction);
  // AddSpot() adds a spot for the record in the field `step` of the spot `outer`. AddWay() notes
  // that `outer` also contains an existing spot.
  size_t AddSpot(size_t outer, std::string_view step);
  void AddWay(size_t outer, size_t spot) { spots_[spot].outer.push_back(outer); }

  std::string_view DatasetOf(size_t spot) const { return spots_[spots_[spot].root].dataset; }
  const std::string& CallOf(size_t spot) const { return spots_[spots_[spot].root].step; }

  // The same difference of the same subject is one finding, however many spots have it.
  void Add(size_t spot, std::string_view step, const Difference* difference, Subject subject,
           discovery::PiiSet exposed);

  // Call it after the last Add(), and before Describe().
  void FindReach();
  const std::deque<Finding>& all() const { return findings_; }
  // Fills in `change`, except for the fields that depend on waivers and options.
  void Describe(const Finding& finding, const discovery::Classifier& classifier,
                v1::Change& change) const;

 private:
  struct Spot {
    std::string_view dataset;
    v1::Direction direction = v1::DIRECTION_UNSPECIFIED;
    // A root's call, or the name of the field that first led here.
    std::string step;
    // The spots that contain this one. The first is the nearest to a root.
    std::vector<size_t> outer;
    // Following `outer[0]` upwards: the nearest spot whose `step` is not empty, and the root.
    size_t named_outer = 0;
    size_t root = 0;
  };

  std::string WayTo(const Finding& finding) const;

  std::deque<Spot> spots_;
  std::deque<Finding> findings_;
  absl::flat_hash_map<std::tuple<const Value*, const Value*, const void*, const Difference*>,
                      Finding*>
      known_;
  std::optional<DatasetReach> reach_;
};

// As v1::Change.id has it.
std::string IdOf(const Finding& finding, const discovery::Classifier& classifier);

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_FINDINGS_H_
