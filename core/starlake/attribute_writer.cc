#include "core/starlake/attribute_writer.h"

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/output/unique_names.h"
#include "core/starlake/common/accepted.h"
#include "core/starlake/common/names.h"
#include "core/starlake/common/types.h"

namespace apimeta::starlake {

std::string_view AttributeWriter::ValuesOf(const Type& type) {
  if (type.enum_values.empty()) return {};
  std::string& text = values_[type.enum_values.data()];
  if (text.empty())
    text = absl::StrCat("One of: ",
                        absl::StrJoin(diagnostics_.Fit(type.enum_values, type.place), ", "));
  return text;
}

const AttributeWriter::TypeFacts& AttributeWriter::FactsOf(const Type& type) {
  if (type.index >= facts_by_type_.size()) facts_by_type_.resize(2 * type.index + 1);
  if (const TypeFacts* known = facts_by_type_[type.index]) return *known;
  TypeFacts& facts = facts_.emplace_back();
  facts_by_type_[type.index] = &facts;
  const Type& value = type.element();
  const auto mapped = config_.format_type_mapping().find(value.format);
  if (mapped != config_.format_type_mapping().end() && !value.format.empty()) {
    facts.type = mapped->second;
  } else {
    facts.type = PrimitiveOf(value);
    if (value.kinds == kObject) facts.record = value.object;
  }
  const Type& described = type.description.empty() ? value : type;
  facts.description = described.description;
  facts.values = ValuesOf(described);
  if (const Type& sampled = value.example != nullptr ? value : type; sampled.example != nullptr) {
    const auto [sample, is_first] = samples_.try_emplace(sampled.example);
    if (is_first)
      sample->second = diagnostics_.Fit(*sampled.ExampleText(), kMaxTextBytes, sampled.place);
    facts.sample = sample->second;
  }
  return facts;
}

absl::StatusOr<Unfolding> AttributeWriter::Unfold(const Candidate& candidate) {
  UnfoldRules rules = {.options = options_.unfold(),
                       .record_in = [this](const Type& type) { return FactsOf(type).record; },
                       .text_bytes =
                           [this](const Field& field) {
                             const TypeFacts& facts = FactsOf(*field.type);
                             return field.name.size() + facts.type.size() +
                                    facts.description.size() + facts.values.size() +
                                    (facts.sample ? facts.sample->size() : 0);
                           }};
  if (Patterns& excluded = candidate.route->exclude_fields; !excluded.empty()) {
    rules.keeps = [&excluded](const Field& field, std::string_view path) {
      const bool by_name = excluded.Match(field.name).has_value();
      return !excluded.Match(path) && !by_name;
    };
  }
  return Unfolding::Of(*candidate.record, rules, budget_);
}

size_t AttributeWriter::HashOf(const Unfolding& tree, Nodes siblings) {
  size_t shape = 0;
  for (const Unfolding::Node& node : siblings) {
    const Type& type = *node.field->type;
    shape += absl::HashOf(node.field->name, FactsOf(type).type, type.kinds == kArray,
                          HashOf(tree, tree.children(node)));
  }
  return shape;
}

const std::vector<std::string>& AttributeWriter::CleanNames(Nodes siblings) {
  names_key_.clear();
  for (const Unfolding::Node& node : siblings) names_key_.push_back(node.field);
  const auto [entry, is_new] = names_.try_emplace(names_key_);
  std::vector<std::string>& names = entry->second;
  if (!is_new) return names;

  // Names that were clean already choose first, and numbers come last.
  UniqueNames unique;
  std::vector<bool> settled;
  for (const Field* field : names_key_) {
    const std::string& name =
        names.emplace_back(AttributeName(field->name, !options_.no_snakecase()));
    settled.push_back(name == field->name && unique.Claim(name));
  }
  for (size_t i = 0; i < names.size(); ++i) settled[i] = settled[i] || unique.Claim(names[i]);
  for (size_t i = 0; i < names.size(); ++i) {
    if (settled[i]) continue;
    std::string numbered = unique.Numbered(names[i]);
    diagnostics_.Warn(
        v1::DIAGNOSTIC_CODE_NAME_CHANGED, names_key_[i]->place,
        absl::StrCat("The property ", Quoted(names_key_[i]->name), " becomes ", Quoted(numbered),
                     ", since a sibling is ", Quoted(names[i]), "."));
    names[i] = std::move(numbered);
  }
  for (size_t i = 0; i < names.size() && renaming_ == Renaming::kAsSent; ++i) {
    const bool is_letter = names[i] == names_key_[i]->name && names[i].size() == 1 &&
                           absl::ascii_isalpha(names[i].front());
    if (!is_letter && !IsAcceptedName(names[i], NameOf::kColumn))
      names[i] = AcceptedName(names[i], NameOf::kColumn);
  }
  return names;
}

void AttributeWriter::SetName(std::string_view source, std::string_view column,
                              v1::StarlakeAttribute& out) const {
  const bool renames = column != source && (renaming_ == Renaming::kAsSent ||
                                            (renaming_ == Renaming::kOnLoad && !source.empty()));
  out.set_name(renames ? source : column);
  if (renames) out.set_rename(column);
  out.set_source_name(source);
}

std::string AttributeWriter::CommentOf(const Type& type) {
  const TypeFacts& facts = FactsOf(type);
  const std::string_view between = facts.description.empty() || facts.values.empty() ? ""
                                   : facts.description.ends_with('.')                ? " "
                                                                                     : ". ";
  // No character has more bytes than this.
  constexpr size_t kEnough = 4 * (kMaxColumnCommentCharacters + 1);
  std::string whole =
      absl::StrCat(facts.description.substr(0, kEnough), between, facts.values.substr(0, kEnough));
  if (whole.size() <= kMaxColumnCommentCharacters) return whole;
  std::string comment = FitComment(whole, kMaxColumnCommentCharacters);
  if (comment != whole) {
    diagnostics_.Inform(v1::DIAGNOSTIC_CODE_TEXT_CUT, type.place,
                        absl::StrCat("The comment is cut to the ", kMaxColumnCommentCharacters,
                                     " characters that BigQuery takes for a column."));
  }
  return comment;
}

void AttributeWriter::AddMissing(Attributes more, Attributes& out) const {
  UniqueNames columns;
  absl::flat_hash_set<std::string> present;
  for (const v1::StarlakeAttribute& attribute : out) {
    columns.Claim(ColumnOf(attribute));
    present.insert(attribute.source_name());
  }
  for (v1::StarlakeAttribute& attribute : more) {
    const std::string source = attribute.source_name();
    if (present.contains(source)) continue;
    SetName(source, columns.Numbered(ColumnOf(attribute)), attribute);
    out.Add(std::move(attribute));
  }
}

void AttributeWriter::AddPathKey(std::string_view key, std::string_view parameter,
                                 Attributes& out) {
  UniqueNames columns;
  for (const v1::StarlakeAttribute& sibling : out) columns.Claim(ColumnOf(sibling));
  v1::StarlakeAttribute& attribute = *out.Add();
  SetName(
      key,
      columns.Numbered(AcceptedName(AttributeName(key, !options_.no_snakecase()), NameOf::kColumn)),
      attribute);
  attribute.set_path_parameter(parameter);
  attribute.set_type("string");
  attribute.set_comment(
      absl::StrCat("From ", Quoted(parameter), " in the path of the request. No response has it."));
}

int64_t AttributeWriter::Write(const Unfolding& tree, Nodes siblings, Attributes& out) {
  const std::vector<std::string>& names = CleanNames(siblings);
  int64_t count = 0;
  out.Reserve(siblings.size());
  for (size_t i = 0; i < siblings.size(); ++i) {
    CountSteps();
    const Unfolding::Node& node = siblings[i];
    const Field& field = *node.field;
    v1::StarlakeAttribute& attribute = *out.Add();
    if (node.record != nullptr) {
      count += Write(tree, tree.children(node), *attribute.mutable_attributes());
      // The route excludes all its fields.
      if (attribute.attributes().empty()) {
        out.RemoveLast();
        continue;
      }
    }
    ++count;
    SetName(field.name, names[i], attribute);
    if (first_renamed_ == nullptr && attribute.name() != field.name) first_renamed_ = &field;
    const TypeFacts& facts = FactsOf(*field.type);
    attribute.set_type(node.record != nullptr ? "struct" : facts.type);
    attribute.set_cut(node.cut);
    attribute.set_array(field.type->kinds == kArray);
    if (field.type->nullable) attribute.set_required(!*field.type->nullable);
    if (!facts.description.empty() || !facts.values.empty())
      attribute.set_comment(CommentOf(*field.type));
    if (node.record != nullptr && field.type->element().map_values != nullptr) {
      diagnostics_.Inform(v1::DIAGNOSTIC_CODE_WOULD_NOT_LOAD, field.place,
                          absl::StrCat(Quoted(field.name),
                                       " is a struct, so its additionalProperties are not loaded. "
                                       "A variant in its place would keep them."));
    }
    if (facts.sample) attribute.set_sample(*facts.sample);
  }
  return count;
}

}  // namespace apimeta::starlake
