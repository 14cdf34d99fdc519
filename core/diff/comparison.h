#ifndef APIMETA_CORE_DIFF_COMPARISON_H_
#define APIMETA_CORE_DIFF_COMPARISON_H_

#include <cstdint>
#include <deque>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/base/budget.h"
#include "core/base/list.h"
#include "core/diff/blame.h"
#include "core/diff/field_changes.h"
#include "core/diff/findings.h"
#include "core/diff/pii_digest.h"
#include "core/discovery/exposure.h"
#include "core/discovery/traffic.h"

namespace apimeta::diff {

// Compares the payloads of two versions and the records in them, each pair of records once.
class Comparison {
 public:
  Comparison(Api& before, Api& after, discovery::Classifier& classifier, Budget& budget);

  Findings& findings() { return findings_; }

  // A finding about the call `root` itself.
  void AddFinding(size_t root, Difference difference, Place old_place, Place new_place,
                  discovery::PiiSet exposed = 0, uint32_t circumstances = 0);
  // The value of Subject::circumstances for these payloads of `call`.
  uint32_t CircumstancesOf(const discovery::Call& call, Span<discovery::Payload> payloads);

  // Compares two versions of a payload, and reports every difference.
  absl::Status CompareData(size_t root, const discovery::Payload& before,
                           const discovery::Payload& after);
  // Reports only newly exposed personal data. `before` may be null for parameters and headers.
  absl::Status ComparePii(size_t root, const discovery::Payload* before,
                          const discovery::Payload& after);

  // Compares the records that CompareData() and ComparePii() queued, and all records inside them.
  absl::Status Run();

  // The personal data in a payload of the old or the new version.
  absl::StatusOr<discovery::PiiSet> OldPii(const discovery::Payload& payload);
  absl::StatusOr<discovery::PiiSet> NewPii(const discovery::Payload& payload);

 private:
  enum class Mode : uint8_t { kData, kOutgoingPii, kIncomingPii };

  // A pair of records that waits to be compared. The task of a payload itself has no records.
  struct Task {
    size_t spot = 0;
    Mode mode = Mode::kData;
    RecordPair records;
  };

  // The personal data of one version, in what the API sends and in what it receives.
  struct Views {
    Views(discovery::Classifier& classifier, Api& api);
    discovery::Exposure& In(Mode mode) { return mode == Mode::kIncomingPii ? incoming : outgoing; }

    discovery::Exposure outgoing;
    discovery::Exposure incoming;
  };

  absl::StatusOr<discovery::PiiSet> PiiOf(const discovery::Payload& payload, Views& views);
  absl::Status CompareBodies(const Task& root, const Field& before, const Field& after);
  absl::Status CompareRecords(const Task& task);
  absl::Status CompareFurtherKeys(const Task& task);
  absl::Status CompareValues(const Task& task, const Field& before, const Field& after);
  absl::Status CompareVariants(const Task& task, const Field& before, const Field& after,
                               Span<Variant> was, Span<Variant> is);
  void CompareSelectors(const Task& task, const Field& holder, const Variant& was,
                        const Variant& is);
  void CompareClassifications(const Task& task, const Field& before, const Field& after,
                              std::vector<discovery::Verdict>& under_old_name);
  absl::Status AddField(const Task& task, const Field& added, discovery::PiiSet own_pii);
  void Link(const Task& outer, const Field& before, const Field& after, const Variant& was,
            const Variant& is);
  Subject SubjectOf(const Task& task, const Field* before, const Field* after) const;
  void Note(const Task& task, const Difference* difference, const Field* before, const Field* after,
            discovery::PiiSet exposed = 0);
  void NoteClassification(const Task& task, const Field& before, const Field& after,
                          const discovery::Verdict& was, const discovery::Verdict& is);

  discovery::Classifier& classifier_;
  Budget& budget_;
  Views old_;
  Views new_;
  Blame blame_;
  PiiDigests digests_;
  Findings findings_;
  Differences differences_;
  std::deque<Task> tasks_;
  absl::flat_hash_map<std::tuple<const Object*, const Object*, Mode, const Subject*>, size_t>
      spots_;
  absl::flat_hash_map<std::tuple<const Object*, const Object*, Mode>, size_t> lists_;
  // The fields that now point to another class, by their declarations and their scope.
  absl::node_hash_map<std::tuple<const Value*, const Value*, const void*>, Subject> holders_;
};

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_COMPARISON_H_
