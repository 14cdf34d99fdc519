#ifndef APIMETA_CORE_INVENTORY_CROSS_REFERENCES_H_
#define APIMETA_CORE_INVENTORY_CROSS_REFERENCES_H_

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "apimeta/v1/catalog.pb.h"
#include "core/inventory/served_records.h"

namespace apimeta::inventory {

// A reference from a dataset of one API to a dataset of another.
struct CrossReference {
  v1::Relation relation;
  std::string_view from_api;
  std::string_view to_api;
  std::string_view to_path;
};

// Leads the ids that no dataset of their own API explains to the other APIs of the same system.
class CrossReferences {
 public:
  // Returns the datasets that have such ids.
  absl::flat_hash_set<const SurveyedDataset*> Add(const Survey& survey,
                                                  std::span<const ServedRecords> served,
                                                  bool has_named_system);
  // After the last API: the next reference, if any.
  std::optional<CrossReference> Next();

 private:
  struct Member {
    std::string name;
    std::string title;
    std::string system;
    // The user chose it.
    bool has_named_system = false;
  };
  // One end of a reference.
  struct End {
    const Member* api = nullptr;
    std::string dataset_id;
    // The field's name, after those of any envelope.
    std::string field;
    Kinds kinds = 0;
    // Its `pattern`, if that fixes a prefix, as "^AC[0-9a-f]{32}$" does.
    std::string pattern;
  };
  struct Target {
    End key;
    std::string path;
    size_t depth = 0;
  };

  static End EndOf(const Member& api, const SurveyedDataset& dataset, const Field& field);
  // Those of its record, of the records directly in that, and of its path.
  static std::vector<End> IdsIn(const Member& api, const SurveyedDataset& dataset);
  std::optional<CrossReference> Resolve(const End& loose) const;
  // Null if none is the evident one.
  const Target* TargetOf(const End& loose, std::string_view noun, bool needs_pattern) const;

  std::deque<Member> apis_;
  absl::flat_hash_map<std::string, int> system_sizes_;
  // By system and noun.
  absl::flat_hash_map<std::pair<std::string, std::string>, std::vector<Target>> targets_;
  std::deque<End> loose_;
};

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_CROSS_REFERENCES_H_
