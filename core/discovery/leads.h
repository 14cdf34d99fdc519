#ifndef APIMETA_CORE_DISCOVERY_LEADS_H_
#define APIMETA_CORE_DISCOVERY_LEADS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "core/base/list.h"
#include "core/discovery/collections.h"
#include "core/discovery/key_name.h"

namespace apimeta::discovery {

// A field that may refer to an entity, whichever dataset its record is in.
struct Lead {
  enum class Sign : uint8_t { kComponent, kName, kRole, kParent, kOwnPart, kDescription };

  const Field* field = nullptr;
  // Null where the dataset decides: kParent leads to its own collection, and kOwnPart to one that
  // is named after it, as a "groupId" of employees does to /employee-groups.
  const Namesakes* namesakes = nullptr;
  Sign sign = Sign::kName;
  // As in KeyName.
  std::string_view key_word;
  // The record that it holds in place of a key, and the wrapper around that, if any.
  const Object* embedded = nullptr;
  const Field* wrapper = nullptr;
};

// A lead's two ends, once its parent is known.
struct Join {
  // From the lead's field on, joined by '.'.
  std::string from;
  const Field* to = nullptr;
};

// The score of a reference that the lead gives, and its evidence.
std::pair<double, const char*> GroundsOf(const Lead& lead);

// An inner record is often another system's, with values that only look like this API's keys.
bool IsTooWeakInside(const Lead& lead);

// The part of the smaller one's fields that the other has too.
double Overlap(const Object& a, const Object& b);

// Nothing if the field cannot hold a key of `parent`.
std::optional<Join> JoinOf(const Lead& lead, const Entity& parent);

// Finds the leads of each record once, however many entities hold it.
class Leads {
 public:
  explicit Leads(const Collections& collections) : collections_(collections) {}

  struct OfRecord {
    List<Lead> leads;
    // The fields whose records may have leads of their own.
    List<const Field*> inner;
  };
  const OfRecord& Of(const Object& record);

  // The lead of a scalar of that name, without its field.
  const std::optional<Lead>& OfName(std::string_view name);

 private:
  std::optional<Lead> OfNoun(const KeyName& name) const;
  std::optional<Lead> OfRole(const KeyName& name) const;
  std::optional<Lead> OfDescription(const Field& field) const;
  std::optional<Lead> OfScalar(const Object& record, const Field& field);
  std::optional<Lead> OfEmbedded(const Field& field);

  const Collections& collections_;
  absl::flat_hash_map<std::string_view, std::optional<Lead>> by_name_;
  absl::flat_hash_map<const Object*, const Namesakes*> by_record_;
  absl::node_hash_map<const Object*, OfRecord> of_records_;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_LEADS_H_
