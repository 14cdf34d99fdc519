#ifndef APIMETA_CORE_DISCOVERY_CLASSIFIER_H_
#define APIMETA_CORE_DISCOVERY_CLASSIFIER_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/discovery.pb.h"
#include "apimeta/v1/guess.pb.h"
#include "core/discovery/rule_index.h"
#include "core/model/type.h"

namespace apimeta::discovery {

// A set of classifications, as bits that one Classifier gives out.
using PiiSet = uint64_t;

// What a field holds, and why.
struct Verdict {
  enum class Sign : uint8_t { kNone, kRequest, kExtension, kFormat, kName, kContext, kNeighbour };

  void Explain(v1::Guess& guess) const;

  // Empty if it is unclassified.
  std::string_view classification;
  // Its classification's bit, if that is personal data.
  PiiSet pii = 0;
  Sign sign = Sign::kNone;
  double score = 0;
  // What the sign was.
  std::string_view found;
  std::string_view context;
};

// Classifies the fields of records, which must outlive it.
class Classifier {
 public:
  // Checks the rules of `options`, which must outlive the result.
  static absl::StatusOr<std::unique_ptr<Classifier>> Create(const v1::DiscoveryOptions& options);

  bool is_off() const { return options_.skip_classification(); }

  // One for each field, or none if no field is classified.
  std::span<const Verdict> Classify(const Object& record);
  // The same, as if `record` were called what `namesake` is.
  std::vector<Verdict> ClassifyAs(const Object& record, const Object& namesake);

  // In alphabetical order.
  std::vector<std::string_view> NamesOf(PiiSet set) const;

 private:
  struct Matches {
    std::vector<NameMatch> requested;
    std::vector<NameMatch> built_in;
  };

  class Surroundings;

  explicit Classifier(const v1::DiscoveryOptions& options);

  const Matches& MatchesOf(std::string_view name);
  Verdict Requested(const Field& field, const Matches& matches, Surroundings& around) const;
  static Verdict BuiltIn(const Field& field, const Matches& matches, Surroundings& around);
  PiiSet BitOf(std::string_view classification);

  const v1::DiscoveryOptions& options_;
  // The lists of the request's rules.
  std::deque<std::string> lists_;
  std::vector<Rule> rules_;
  RuleIndex requested_;
  absl::flat_hash_map<std::string_view, const Rule*> by_field_;
  absl::node_hash_map<std::string_view, Matches> matches_;
  absl::flat_hash_map<const Object*, std::vector<Verdict>> verdicts_;
  // By bit.
  std::vector<std::string_view> classifications_;
};

// The component's name, or else that of the property or path that holds the record.
std::string_view NameOfRecord(const Object& record);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_CLASSIFIER_H_
