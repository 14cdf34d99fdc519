#ifndef APIMETA_CORE_DISCOVERY_CLASSIFIER_H_
#define APIMETA_CORE_DISCOVERY_CLASSIFIER_H_

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/discovery.pb.h"
#include "core/discovery/rule_index.h"
#include "core/discovery/surroundings.h"
#include "core/discovery/verdict.h"
#include "core/model/diagnostics.h"
#include "core/model/type.h"

namespace apimeta::discovery {

// The verdict on `field` among `verdicts`, which Classifier gave for `record`.
inline Verdict VerdictOn(const Field& field, const Object& record,
                         std::span<const Verdict> verdicts) {
  return verdicts.empty() ? Verdict() : verdicts[&field - record.fields.data()];
}

// Classifies the fields of records, which must outlive it.
class Classifier {
 public:
  // Checks the rules of `options`, which must outlive the result.
  static absl::StatusOr<std::unique_ptr<Classifier>> Create(const v1::DiscoveryOptions& options);

  bool is_off() const { return options_.skip_classification(); }

  // A verdict for each field, or an empty span if no field is classified.
  std::span<const Verdict> Classify(const Object& record);
  // Like Classify(), but as if `record` had the name of `namesake`.
  std::vector<Verdict> ClassifyAs(const Object& record, const Object& namesake);
  // Classifies a body or a map's values, which are in no record. `value` may have no name.
  Verdict ClassifyValue(const Field& value);

  // Warns of each entry in the rules' `fields` that matched no field. The message says that `place`
  // lacks that field.
  void ReportUnusedFields(std::string_view place, Diagnostics& diagnostics) const;

  // In alphabetical order.
  std::vector<std::string_view> NamesOf(PiiSet set) const;

 private:
  explicit Classifier(const v1::DiscoveryOptions& options);

  Verdict Requested(const Field& field, Surroundings& around);
  PiiSet BitOf(std::string_view classification);

  const v1::DiscoveryOptions& options_;
  // The lists of the request's rules.
  std::deque<std::string> lists_;
  std::vector<Rule> rules_;
  RuleIndex requested_;
  absl::flat_hash_map<std::string_view, const Rule*> by_field_;
  // Each extension that a rule names, in the order of the rules.
  std::vector<std::pair<std::string_view, const Rule*>> by_extension_;
  absl::flat_hash_set<std::string_view> used_fields_;
  absl::flat_hash_map<const Object*, std::vector<Verdict>> verdicts_;
  // By bit.
  std::vector<std::string_view> classifications_;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_CLASSIFIER_H_
