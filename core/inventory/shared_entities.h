#ifndef APIMETA_CORE_INVENTORY_SHARED_ENTITIES_H_
#define APIMETA_CORE_INVENTORY_SHARED_ENTITIES_H_

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "apimeta/v1/inventory.pb.h"
#include "core/inventory/served_records.h"

namespace apimeta::inventory {

// Matches the records of different APIs that stand for the same kind of thing.
class SharedEntities {
 public:
  void Add(const Survey& survey, std::span<const ServedRecords> served);
  // The entities that at least two APIs serve, the most widely served first.
  std::vector<v1::SharedEntity> Take();

 private:
  // The names of a record's fields as nouns, sorted, without generic ones that any record may have.
  using Traits = std::vector<std::string>;
  // The records of one API.
  struct Card {
    std::string name;
    // What its path is nested under, if anything.
    std::string parent;
    v1::EntityMember member;
    Traits traits;
  };

  static std::optional<v1::Guess> Match(const Card& first, const Card& other);
  static void Group(std::vector<Card>& namesakes, std::vector<v1::SharedEntity>& entities);

  std::map<std::string, std::vector<Card>> by_noun_;
};

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_SHARED_ENTITIES_H_
