#ifndef APIMETA_CORE_DISCOVERY_LEADS_H_
#define APIMETA_CORE_DISCOVERY_LEADS_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "core/base/list.h"
#include "core/discovery/collections.h"
#include "core/discovery/key_name.h"
#include "core/discovery/reference_list.h"

namespace apimeta::discovery {

// A candidate for a foreign key: a field that may refer to an entity. It is found from the record
// alone, whichever dataset has that record.
struct Lead {
  enum class Sign : uint8_t {
    kComponent,
    kName,
    kRole,
    kParent,
    kOwnPart,
    kHolder,
    kPicked,
    kDescription,
    kPattern
  };

  const Field* field = nullptr;
  // The collections that it may refer to. Null if they depend on the dataset: kParent refers to the
  // dataset's own collection, and kOwnPart to one named like the dataset, as the "groupId" of
  // /employees does to /employee-groups. kHolder refers to what the field around it is called, as
  // `groups.include` does. For kPicked it is a path that picks a record but does not return its
  // key.
  const Namesakes* namesakes = nullptr;
  Sign sign = Sign::kName;
  // As in KeyName.
  std::string_view key_word;
  // If the field holds a record instead of a key: that record, and the field that wraps it, if any,
  // such as `data` in `owner: {data: {id}}`.
  const Object* embedded = nullptr;
  const Field* wrapper = nullptr;
};

Grounds GroundsOf(const Lead& lead);

// As KeyKindsOf(), for a field that refers to a key. An id without a type may be of any kind, and
// an enum such as "licenseType" may repeat the keys of a short list.
Kinds ReferringKindsOf(const Field& field);

// Whether the lead is too weak to follow in a nested record. Such a record often belongs to another
// system, with values that only look like this API's keys.
bool IsTooWeakInside(const Lead& lead);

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

  // The lead that a scalar field with this name would give. Its `field` is null.
  const std::optional<Lead>& OfName(std::string_view name);

 private:
  std::optional<Lead> OfNoun(const KeyName& name) const;
  std::optional<Lead> OfRole(const KeyName& name) const;
  // The collections that the field's description says it is an id of, or null.
  const Namesakes* Described(const Field& field) const;
  // The collections whose resource names have the pattern in the field's description, or null.
  const Namesakes* OfPattern(const Field& field) const;
  std::optional<Lead> OfDescription(const Field& field) const;
  std::optional<Lead> OfScalar(const Object& record, const Field& field);
  std::optional<Lead> OfHolder(const Field& field, const Object& record);
  std::optional<Lead> OfEmbedded(const Field& field);

  const Collections& collections_;
  absl::flat_hash_map<std::string_view, std::optional<Lead>> by_name_;
  absl::flat_hash_map<const Object*, const Namesakes*> by_record_;
  absl::node_hash_map<const Object*, OfRecord> of_records_;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_LEADS_H_
