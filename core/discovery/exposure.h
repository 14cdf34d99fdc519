#ifndef APIMETA_CORE_DISCOVERY_EXPOSURE_H_
#define APIMETA_CORE_DISCOVERY_EXPOSURE_H_

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/base/list.h"
#include "core/discovery/classifier.h"
#include "core/discovery/verdict.h"
#include "core/model/type_graph.h"
#include "core/model/variants.h"

namespace apimeta::discovery {

// Whether the field holds only a record's id unless the caller has it expanded.
bool IsExpandable(const Field& field);

// The personal data that records hold at any depth.
class Exposure {
 public:
  enum class View : uint8_t {
    // As a catalog shows records: with all fields, and alternatives merged.
    kCatalog,
    // As the API sends or receives records: alternatives are separate, `additionalProperties` count
    // as a field, and writeOnly (outgoing) or readOnly (incoming) fields are left out.
    kOutgoing,
    kIncoming
  };

  struct Sets {
    Sets& operator|=(const Sets& other) {
      all |= other.all;
      own |= other.own;
      return *this;
    }
    bool operator==(const Sets&) const = default;

    PiiSet all = 0;
    // `all` without the data that is reached only through an expandable field.
    PiiSet own = 0;
  };

  Exposure(Classifier& classifier, TypeGraph& types, View view = View::kCatalog)
      : classifier_(classifier), types_(types), view_(view), variants_(types) {}

  // The sets are empty if `record` is null.
  absl::StatusOr<Sets> SetsOf(const Object* record);
  absl::StatusOr<PiiSet> Of(const Object* record);
  // The personal data in the records that a value is or contains.
  absl::StatusOr<Sets> Inside(const Type& value);

  bool Has(const Field& field) const;
  bool Expands(const Field& field) const { return view_ != View::kIncoming && IsExpandable(field); }
  // Do not call this with View::kCatalog.
  absl::StatusOr<Span<Variant>> VariantsIn(const Type& value) { return variants_.In(value); }

 private:
  struct Edge {
    auto operator<=>(const Edge&) const = default;

    size_t inner;
    size_t outer;
    bool expands;
  };

  absl::Status ForEachRecordIn(const Type& value, absl::FunctionRef<void(const Object&)> visit);
  // Adds each record's sets to those of the records that hold it, until nothing changes. Records
  // before index `first` are complete already.
  void PassUpwards(size_t first, std::vector<Edge>& edges);

  Classifier& classifier_;
  TypeGraph& types_;
  View view_;
  Variants variants_;
  // Indexes into `sets_`, in the order in which the records were met.
  absl::flat_hash_map<const Object*, size_t> indexes_;
  std::vector<Sets> sets_;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_EXPOSURE_H_
