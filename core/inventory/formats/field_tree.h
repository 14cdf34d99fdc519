#ifndef APIMETA_CORE_INVENTORY_FORMATS_FIELD_TREE_H_
#define APIMETA_CORE_INVENTORY_FORMATS_FIELD_TREE_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/inventory/survey.h"
#include "core/output/unfolding.h"

namespace apimeta::inventory {

// "string", "date-time", "array of Order".
std::string TypeInWords(const Type& type);

// The fields of a payload as a tree, for the exports to DataHub and OpenMetadata. An expandable
// field is shown as the id that it is by default, and not as its record.
class FieldTree {
 public:
  using Node = Unfolding::Node;
  struct Pii {
    // The classifications of the field and, if its record is not unfolded, of all that is inside.
    std::vector<std::string_view> own;
    // The classifications that appear only if a caller has an id expanded.
    std::vector<std::string_view> expandable;
  };

  // Null entries of `records` are skipped.
  static absl::StatusOr<FieldTree> Of(std::vector<const Object*> records, Survey& survey,
                                      discovery::Exposure::View view);

  std::span<const Node> top() const { return unfolding_.top(); }
  std::span<const Node> children(const Node& node) const { return unfolding_.children(node); }
  // False for a field that is not sent in this direction, such as a `readOnly` one in a request.
  bool travels(const Node& node) const { return exposure_->Has(*node.field); }
  // Whether the budget kept any record from being unfolded.
  bool is_cut() const;

  const Pii& PiiOf(const Node& node) const { return pii_[&node - unfolding_.nodes().data()]; }
  // The field's description in the document, plus a sentence on any expandable personal data.
  std::string DescriptionOf(const Node& node) const;

 private:
  const discovery::Exposure* exposure_ = nullptr;
  Unfolding unfolding_;
  std::vector<Pii> pii_;
};

// Warns that `count` trees of the API were cut, unless that is 0.
void ReportCutTrees(int count, Survey& survey);

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_FORMATS_FIELD_TREE_H_
