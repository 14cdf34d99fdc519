#ifndef APIMETA_CORE_DISCOVERY_REFERENCE_LIST_H_
#define APIMETA_CORE_DISCOVERY_REFERENCE_LIST_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/discovery/reference.h"
#include "core/resource/entity.h"

namespace apimeta::discovery {

// Why a reference is guessed, and how sure that makes it.
struct Grounds {
  double score = 0;
  std::string_view evidence;
};

// Collects the references that the search of one entity after another finds.
class ReferenceList {
 public:
  static constexpr size_t kMostPerEntity = 200;

  explicit ReferenceList(std::span<const Entity> entities) : entities_(entities) {}

  void StartEntity();
  // Whether the entity in hand has led to more than kMostPerEntity references.
  bool is_cut() const { return is_cut_; }

  // A field refers to one parent, and further signs of that add to its evidence. Returns the
  // reference if it is new, else null. It is valid until the next call.
  Reference* Add(const Entity& child, const Entity& parent, std::string from, std::string to,
                 const Grounds& grounds);
  Reference* Add(const Entity& child, const Entity& parent, std::string from, const Field& to,
                 const Grounds& grounds);

  std::vector<Reference> Take() && { return std::move(found_); }

 private:
  std::span<const Entity> entities_;
  std::vector<Reference> found_;
  // Positions in `found_` by child and field. A link may lead from one entity to another's.
  absl::flat_hash_map<std::pair<size_t, std::string>, size_t> by_field_;
  size_t of_entity_ = 0;
  bool is_cut_ = false;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_REFERENCE_LIST_H_
