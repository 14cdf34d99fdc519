#include "core/starlake/merge/attribute_merger.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/field_index.h"
#include "core/starlake/common/accepted.h"
#include "core/starlake/common/names.h"
#include "core/starlake/common/types.h"
#include "core/starlake/merge/attribute_pairs.h"
#include "core/starlake/merge/directives.h"
#include "core/starlake/yaml/yaml_reader.h"
#include "core/starlake/yaml/yaml_writer.h"

namespace apimeta::starlake {
namespace {

using Kind = YamlNode::Kind;

bool HasInner(const YamlNode& attribute) {
  const YamlNode* inner = attribute.Find("attributes");
  return inner != nullptr && !inner->children.empty();
}

// Whether it is the user's, whatever the document has.
bool IsOwnAttribute(const YamlNode& attribute) {
  return attribute.Has("script") || IsPinned(attribute);
}

bool HoldsOwnAttribute(const YamlNode& attribute) {
  const YamlNode* inner = attribute.Find("attributes");
  return IsOwnAttribute(attribute) ||
         (inner && std::ranges::any_of(inner->children, HoldsOwnAttribute));
}

// The keys, at any depth, that the document cannot give.
void CollectSettings(const YamlNode& attribute, std::string_view inner_path,
                     std::vector<std::string>& privacy, std::vector<std::string>& others) {
  for (const YamlNode& member : attribute.children) {
    if (member.key == "attributes") {
      for (const YamlNode& inner : member.children) {
        CollectSettings(
            inner, absl::StrCat(inner_path, inner_path.empty() ? "" : ".", inner.TextOf("name")),
            privacy, others);
      }
    } else if (!IsGeneratedKey(member.key)) {
      (member.key == "privacy" ? privacy : others)
          .push_back(absl::StrCat(CutText(member.key, kMaxNameBytes),
                                  member.kind == Kind::kScalar ? " " + Quoted(member.value) : "",
                                  inner_path.empty() ? "" : " of " + Quoted(inner_path)));
    }
  }
}

// Whether `name` is a clean form of the API's name, and not one that the API had before.
bool IsCleanedName(std::string_view name, const v1::StarlakeAttribute& wanted) {
  return name == AttributeName(wanted.source_name(), true) ||
         name == AttributeName(wanted.source_name(), false) ||
         SpellingKey(name) != SpellingKey(wanted.source_name());
}

const Field* FirstFieldMissing(const Object* record, const YamlNode& attributes) {
  if (record == nullptr) return nullptr;
  absl::flat_hash_set<std::string> present;
  for (const YamlNode& attribute : attributes.children)
    present.insert(SpellingKey(attribute.TextOf("name")));
  for (const Field& field : record->fields) {
    if (!present.contains(SpellingKey(field.name))) return &field;
  }
  return nullptr;
}

// What stands above an attribute may be about its neighbours, so it outlasts the attribute.
void PassOnComments(std::vector<YamlNode>& existing, const std::vector<YamlNode*>& pairs,
                    YamlNode& list) {
  const absl::flat_hash_set<const YamlNode*> paired(pairs.begin(), pairs.end());
  std::string comments;
  for (YamlNode& node : existing) {
    const bool stays = paired.contains(&node) || HoldsOwnAttribute(node);
    comments += std::exchange(node.comments_above, "");
    if (stays) {
      node.comments_above = std::exchange(comments, "");
    } else {
      comments += std::exchange(node.children.front().comments_above, "");
    }
  }
  list.comments_above += comments;
}

}  // namespace

// The column keeps its name. Unless the user's extraction renames keys, `name` must be the API's.
void AttributeMerger::MergeName(v1::StarlakeAttribute& wanted, YamlNode& node,
                                std::string_view attribute) {
  if (renaming_ == Renaming::kOnExtract) return;
  const std::string name(node.TextOf("name"));
  const bool as_sent = renaming_ == Renaming::kAsSent;
  if (as_sent && name != wanted.name() && IsCleanedName(name, wanted) &&
      !editor_.Mends(absl::StrCat(Quoted(attribute), " would be null, since the API sends ",
                                  Quoted(wanted.name())))) {
    return;
  }
  const std::string column(ColumnOf(node));
  editor_.SetText(node, attribute, "name", wanted.name());
  if (node.Has("rename") || name != wanted.name()) {
    const bool is_refused = as_sent && !IsAcceptedName(column, NameOf::kColumn);
    if (is_refused &&
        (name != wanted.name() ||
         editor_.Mends(absl::StrCat("Starlake refuses the rename ", Quoted(column))))) {
      const std::string accepted = AcceptedName(AttributeName(column, false), NameOf::kColumn);
      editor_.SetText(node, attribute, "rename", accepted);
      if (attribute == name) renamed_[column] = accepted;
    } else {
      editor_.SetText(node, attribute, "rename", column);
    }
  } else if (!wanted.rename().empty() && (name != AttributeName(name, false) ||
                                          SpellingKey(name) != SpellingKey(wanted.rename()))) {
    editor_.SetText(node, attribute, "rename", wanted.rename());
  }
}

bool AttributeMerger::KeepsStruct(const v1::StarlakeAttribute& wanted, const Type& type,
                                  const YamlNode& node, std::string_view attribute) {
  const Type& value = type.element();
  const YamlNode& inner = *node.Find("attributes");
  if (wanted.type() == "variant" && (value.kinds == kObject || LeavesOpen(value, kObject))) {
    if (const Field* lost = FirstFieldMissing(value.object, inner)) {
      editor_.Warn(v1::DIAGNOSTIC_CODE_SETTING_KEPT, attribute,
                   absl::StrCat("stays a struct, which has no place for ", Quoted(lost->name),
                                ". Add that, make it a variant, or pin it"));
    }
    return true;
  }
  if (std::ranges::none_of(inner.children, HoldsOwnAttribute)) return false;
  editor_.Warn(v1::DIAGNOSTIC_CODE_SETTING_KEPT, attribute,
               absl::StrCat("stays a struct, for what is scripted or pinned inside it, though it "
                            "would now be ",
                            wanted.type()));
  return true;
}

// Whether the file's type stands in place of another that the document gives.
bool AttributeMerger::KeepsType(const v1::StarlakeAttribute& wanted, const Type& type,
                                const YamlNode& node, std::string_view attribute) {
  if (HasInner(node))
    return wanted.attributes().empty() && KeepsStruct(wanted, type, node, attribute);
  const std::string_view own = node.TextOf("type");
  if (!node.Has("type") || own == wanted.type() || own == "struct") return false;
  const Type& value = type.element();
  const bool is_struct = !wanted.attributes().empty();
  if (!IsBuiltInType(own)) {
    if (is_struct) {
      editor_.Warn(v1::DIAGNOSTIC_CODE_SETTING_KEPT, attribute,
                   absl::StrCat("stays ", Quoted(own), ", though the document gives a struct"));
    }
    return true;
  }
  // A mapping of the configuration comes first.
  if (!is_struct && wanted.type() != PrimitiveOf(value)) return false;
  if (own == "timestamp" && wanted.type() == kDateTimeType) {
    return !editor_.Mends(absl::StrCat("rows with ", Quoted(attribute),
                                       " would be rejected, since timestamp takes no RFC 3339"));
  }
  if (is_struct && opens_variants_) return false;
  if (!Suits(own, value)) {
    editor_.Warn(v1::DIAGNOSTIC_CODE_SETTING_LOST, attribute,
                 absl::StrCat("was ", own,
                              ", which would reject values that the document allows. To "
                              "keep a type, write '# apimeta: pin' beside it"));
    return false;
  }
  editor_.Inform(v1::DIAGNOSTIC_CODE_SETTING_KEPT, attribute,
                 absl::StrCat("stays ", own, ". Remove its type to have ", wanted.type()));
  return true;
}

void AttributeMerger::MergeRequired(const v1::StarlakeAttribute& wanted, YamlNode& node,
                                    std::string_view attribute) {
  if (!wanted.has_required()) return;
  if (!node.Has("required") ||
      (!wanted.required() && node.IsTrue("required") &&
       editor_.Mends(
           absl::StrCat(Quoted(attribute), " is required, but may be absent, null or empty")))) {
    editor_.Set(node, attribute, "required", YamlNode::Plain(wanted.required() ? "true" : "false"));
  }
}

void AttributeMerger::MergeForeignKey(const v1::StarlakeAttribute& wanted, YamlNode& node,
                                      std::string_view attribute) {
  if (!node.Has("foreignKey")) {
    if (!wanted.foreign_key().empty())
      editor_.SetText(node, attribute, "foreignKey", wanted.foreign_key());
  } else if (renaming_ == Renaming::kAsSent && editor_.repairs()) {
    // It follows the names that the repair changes.
    std::vector<std::string> parts = absl::StrSplit(node.TextOf("foreignKey"), '.');
    if (parts.size() != 3) return;
    parts[0] = AcceptedName(parts[0], NameOf::kDomain);
    parts[1] = AcceptedName(parts[1], NameOf::kTable);
    editor_.SetText(node, attribute, "foreignKey", absl::StrJoin(parts, "."));
  }
}

absl::Status AttributeMerger::MergeKeys(v1::StarlakeAttribute& wanted, const Type* type,
                                        YamlNode& node, const std::string& attribute) {
  const bool keeps_type =
      type == nullptr ? node.Has("type") : KeepsType(wanted, *type, node, attribute);
  if (!keeps_type && node.Has("privacy") && !HasInner(node) && !wanted.attributes().empty()) {
    editor_.Warn(v1::DIAGNOSTIC_CODE_SETTING_LOST, attribute,
                 "is a struct now, so its privacy has no effect. Set it on the fields inside");
  }
  // Starlake's default type is string.
  if (!keeps_type && (editor_.is_inside_new() || node.Has("type") || wanted.type() != "string"))
    editor_.SetText(node, attribute, "type", wanted.type());
  // A variant holds an array too.
  const bool keeps_array =
      keeps_type && type != nullptr &&
      (LeavesOpen(*type, kArray) || (wanted.array() && node.TextOf("type") == "variant"));
  if (!keeps_array && wanted.array() != node.IsTrue("array"))
    editor_.Set(node, attribute, "array", YamlNode::Plain(wanted.array() ? "true" : "false"));
  MergeRequired(wanted, node, attribute);
  editor_.SetComment(node, attribute, wanted.comment());
  editor_.AddToList(node, attribute, "tags", wanted.tags());
  MergeForeignKey(wanted, node, attribute);
  if (wanted.has_sample()) editor_.SetText(node, attribute, "sample", wanted.sample());
  if (keeps_type) return absl::OkStatus();
  return Merge(*wanted.mutable_attributes(), type == nullptr ? nullptr : type->element().object,
               node, attribute);
}

absl::Status AttributeMerger::Add(v1::StarlakeAttribute& wanted, YamlNode& node,
                                  std::string_view prefix) {
  const std::string attribute = absl::StrCat(prefix, wanted.name());
  if (editor_.Edit(v1::STARLAKE_EDIT_KIND_ADDED, attribute) &&
      SpellingKey(wanted.name()) != SpellingKey(wanted.source_name())) {
    editor_.Warn(v1::DIAGNOSTIC_CODE_SETTING_KEPT, attribute,
                 absl::StrCat("is new, and stands for ", Quoted(wanted.source_name()),
                              ". If its namesake did so before, move the settings over"));
  }
  editor_.EnterNew();
  node.kind = Kind::kMap;
  node.children.reserve(4);
  editor_.SetText(node, attribute, "name", wanted.name());
  if (!wanted.rename().empty()) editor_.SetText(node, attribute, "rename", wanted.rename());
  APIMETA_RETURN_IF_ERROR(MergeKeys(wanted, nullptr, node, attribute));
  editor_.LeaveNew();
  return absl::OkStatus();
}

absl::StatusOr<bool> AttributeMerger::KeepOrRemove(YamlNode& node, std::string_view prefix) {
  const std::string attribute = absl::StrCat(prefix, node.TextOf("name"));
  if (IsOwnAttribute(node)) return true;
  if (HoldsOwnAttribute(node)) {
    Attributes none;
    APIMETA_RETURN_IF_ERROR(Merge(none, nullptr, node, attribute));
    return true;
  }
  editor_.Edit(v1::STARLAKE_EDIT_KIND_REMOVED, attribute)
      ->set_old_value(CutText(WriteYaml(node), kMaxTextBytes));
  std::vector<std::string> privacy, others;
  CollectSettings(node, "", privacy, others);
  privacy.insert(privacy.end(), others.begin(), others.end());
  if (!privacy.empty()) {
    editor_.Warn(v1::DIAGNOSTIC_CODE_SETTING_LOST, attribute,
                 absl::StrCat("is removed, with its settings: ", FirstFew(privacy),
                              ". If the API has renamed or moved it, set them there"));
  }
  return false;
}

absl::Status AttributeMerger::Merge(Attributes& wanted, const Object* record, YamlNode& holder,
                                    const std::string& parent) {
  if (wanted.empty() && !holder.Has("attributes")) return absl::OkStatus();
  holder.flow = false;
  YamlNode& list = MemberOf(holder, "attributes");
  APIMETA_RETURN_IF_ERROR(editor_.MakeBlock(list, Kind::kList));
  std::vector<YamlNode> existing = std::exchange(list.children, {});
  for (const YamlNode& node : existing) {
    if (!node.Has("name"))
      return UnreadableFile(editor_.path(), node.line, "an attribute has no 'name'");
  }
  const std::vector<YamlNode*> pairs = PairAttributes(wanted, existing, renaming_);
  PassOnComments(existing, pairs, list);
  const std::string prefix = parent.empty() ? "" : parent + ".";

  std::vector<YamlNode*> order;
  for (int i = 0; i < wanted.size(); ++i) {
    if (pairs[i] == nullptr) continue;
    YamlNode& node = *order.emplace_back(pairs[i]);
    const std::string attribute = absl::StrCat(prefix, node.TextOf("name"));
    if (IsPinned(node)) {
      if (renaming_ != Renaming::kOnExtract && node.TextOf("name") != wanted[i].name()) {
        editor_.Warn(
            v1::DIAGNOSTIC_CODE_WOULD_NOT_LOAD, attribute,
            "is pinned, and would be null, since the API sends " + Quoted(wanted[i].name()));
      }
    } else {
      const Field* field = FindField(record, wanted[i].source_name());
      if (field && !field->required && !wanted[i].has_required() && node.IsTrue("required")) {
        editor_.Warn(
            v1::DIAGNOSTIC_CODE_SETTING_KEPT, attribute,
            "stays required, though the document lets it be absent. Change that, or pin it");
      }
      MergeName(wanted[i], node, attribute);
      APIMETA_RETURN_IF_ERROR(
          MergeKeys(wanted[i], field == nullptr ? nullptr : field->type, node, attribute));
    }
    wanted[i].set_name(node.TextOf("name"));
    wanted[i].set_rename(node.TextOf("rename"));
  }
  if (!std::ranges::is_sorted(order)) editor_.Edit(v1::STARLAKE_EDIT_KIND_REORDERED, parent);

  list.children.reserve(wanted.size());
  for (int i = 0; i < wanted.size(); ++i) {
    YamlNode& node = list.children.emplace_back();
    if (pairs[i] != nullptr) {
      std::swap(node, *pairs[i]);
    } else {
      APIMETA_RETURN_IF_ERROR(Add(wanted[i], node, prefix));
    }
  }
  // Starlake wants scripted attributes last.
  std::ranges::stable_partition(existing, [](const YamlNode& node) { return !node.Has("script"); });
  for (YamlNode& node : existing) {
    if (node.is_null()) continue;
    APIMETA_ASSIGN_OR_RETURN(const bool stays, KeepOrRemove(node, prefix));
    if (stays) list.children.push_back(std::move(node));
  }
  return absl::OkStatus();
}

}  // namespace apimeta::starlake
