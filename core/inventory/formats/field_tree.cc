#include "core/inventory/formats/field_tree.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/field_shape.h"

namespace apimeta::inventory {
namespace {

std::string WordsOf(const Type& type, int depth) {
  constexpr int kMostLevels = 4;
  const auto inside = [&](const Type* inner) {
    return inner == nullptr || depth == kMostLevels ? "" : " of " + WordsOf(*inner, depth + 1);
  };
  if (type.kinds & kAnything) return "any";
  std::vector<std::string> words;
  if (type.kinds & kString)
    words.emplace_back(type.format.empty() ? "string" : CutText(type.format, 40));
  for (const auto& [kind, word] :
       {std::pair(kInteger, "integer"), {kNumber, "number"}, {kBoolean, "boolean"}}) {
    if (type.kinds & kind) words.emplace_back(word);
  }
  if (type.kinds & kArray) words.push_back("array" + inside(type.items));
  if (type.object != nullptr) {
    const Object& named = type.object->parts.empty() ? *type.object : *type.object->parts.front();
    const std::string_view name = type.component.empty() ? named.component : type.component;
    words.emplace_back(name.empty() ? "object" : name);
  } else if (type.kinds & kObject) {
    words.push_back(type.map_values ? "map" + inside(type.map_values) : "object");
  }
  return words.empty() ? "any" : absl::StrJoin(words, " or ");
}

}  // namespace

std::string TypeInWords(const Type& type) { return WordsOf(type, 0); }

absl::StatusOr<FieldTree> FieldTree::Of(std::vector<const Object*> records, Survey& survey,
                                        discovery::Exposure::View view) {
  FieldTree tree;
  tree.exposure_ = &survey.exposure(view);
  std::erase(records, nullptr);
  if (records.empty()) return tree;
  discovery::Exposure& exposure = survey.exposure(view);
  absl::Status shaped;
  UnfoldRules rules = {.options = survey.unfold()};
  rules.record_in = [&](const Type& type) -> const Object* {
    const absl::StatusOr<FieldShape> shape = ShapeOf(type, survey.api().types);
    shaped.Update(shape.status());
    return shape.ok() && !exposure.Expands({.type = &type}) ? shape->object : nullptr;
  };
  rules.text_bytes = [](const Field& field) { return field.type->description.size(); };
  APIMETA_ASSIGN_OR_RETURN(tree.unfolding_, Unfolding::Of(records, rules, survey.budget()));
  APIMETA_RETURN_IF_ERROR(shaped);

  const std::span<const Node> nodes = tree.unfolding_.nodes();
  APIMETA_RETURN_IF_ERROR(survey.budget().CountRecords(nodes.size()));
  for (const Node& node : nodes) {
    const Object& holder = node.parent < 0 ? *node.root : *nodes[node.parent].record;
    discovery::Exposure::Sets inside;
    if (node.record == nullptr) {
      APIMETA_ASSIGN_OR_RETURN(inside, exposure.Inside(*node.field->type));
    }
    if (exposure.Expands(*node.field)) inside.own = 0;
    const discovery::Classifier& classifier = survey.classifier();
    tree.pii_.push_back({classifier.NamesOf(inside.own | survey.VerdictOf(holder, *node.field).pii),
                         classifier.NamesOf(inside.all & ~inside.own)});
  }
  return tree;
}

bool FieldTree::is_cut() const { return std::ranges::any_of(unfolding_.nodes(), &Node::cut); }

std::string FieldTree::DescriptionOf(const Node& node) const {
  const std::string_view text = node.field->type->description;
  if (PiiOf(node).expandable.empty()) return std::string(text);
  return absl::StrCat(text, text.empty() ? "" : "\n\n", "Expanding an id gives personal data: ",
                      absl::StrJoin(PiiOf(node).expandable, ", "), ".");
}

void ReportCutTrees(int count, Survey& survey) {
  if (count == 0) return;
  survey.api().diagnostics.Warn(
      v1::DIAGNOSTIC_CODE_UNFOLDING_CUT, {},
      absl::StrCat(
          "The deepest fields of ", Counted(count, "schema"),
          " are left out. A record that stays closed is tagged with the personal data in it. "
          "To go deeper, raise options.unfold (--unfold-fields, --unfold-levels)."));
}

}  // namespace apimeta::inventory
