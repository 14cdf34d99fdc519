#include "core/starlake/merge/table_merger.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/model/field_index.h"
#include "core/starlake/common/accepted.h"
#include "core/starlake/common/names.h"
#include "core/starlake/merge/attribute_merger.h"
#include "core/starlake/merge/attribute_pairs.h"
#include "core/starlake/merge/directives.h"
#include "core/starlake/merge/file_editor.h"
#include "core/starlake/merge/write_strategy.h"
#include "core/starlake/yaml/yaml_reader.h"

namespace apimeta::starlake {
namespace {

using Kind = YamlNode::Kind;

bool IsFromPath(const v1::StarlakeAttribute& attribute) {
  return !attribute.path_parameter().empty();
}

google::protobuf::RepeatedPtrField<std::string> PrimaryKeyOf(const v1::StarlakeTable& table) {
  google::protobuf::RepeatedPtrField<std::string> columns;
  for (const v1::StarlakeAttribute& attribute : table.attributes()) {
    if (attribute.primary_key()) *columns.Add() = ColumnOf(attribute);
  }
  return columns;
}

// A loose pattern that harms no other table stays, since its user's files may need it.
void MergePattern(const v1::StarlakeTable& table, const TableOrigin& origin, YamlNode& block,
                  FileEditor& editor) {
  const std::string_view pattern = block.TextOf("pattern");
  const std::string_view previous = origin.previous_name;
  if (!previous.empty() &&
      (pattern == LooseFilePattern(previous) || pattern == FilePattern(previous))) {
    // Its user's data files may have the old name.
    editor.SetText(block, "", "pattern", absl::StrCat(table.pattern(), "|", FilePattern(previous)));
  } else if (!block.Has("pattern") ||
             (!origin.longer_name.empty() && pattern == LooseFilePattern(table.name()) &&
              editor.Mends("its pattern also takes the files of " + Quoted(origin.longer_name)))) {
    editor.SetText(block, "", "pattern", table.pattern());
  }
}

void MergeTags(const v1::StarlakeTable& table, YamlNode& block, FileEditor& editor) {
  if (!block.Has("tags")) return editor.AddToList(block, "", "tags", table.tags());
  absl::flat_hash_set<std::string> given, listed;
  for (const std::string& tag : table.tags()) given.insert(Lowercased(tag));
  YamlNode tags = *block.Find("tags");
  bool is_mended = false;
  for (YamlNode& tag : tags.children) {
    const std::string accepted = AcceptedTag(tag.value);
    if (accepted == tag.value || !given.contains(Lowercased(accepted)) ||
        !editor.Mends("BigQuery refuses the tag " + Quoted(tag.value))) {
      continue;
    }
    tag.value = accepted;
    tag.spelling = DoubleQuoted(accepted, true);
    is_mended = true;
  }
  if (!is_mended) return;
  std::erase_if(tags.children,
                [&](const YamlNode& tag) { return !listed.insert(tag.value).second; });
  editor.Set(block, "", "tags", std::move(tags));
}

// In a table of pages that becomes one of records, their attributes move to the top with their
// settings. They come first, so that they count before the page's own of the same names.
void LiftRecords(const TableOrigin& origin, const Directives& directives, YamlNode& block) {
  if (origin.way.empty() ||
      (!directives.records.empty() && FindField(origin.record, origin.way.front()->name))) {
    return;
  }
  YamlNode* const top = block.Find("attributes");
  YamlNode* list = top;
  bool is_pinned = false;
  for (const Field* field : origin.way) {
    if (list == nullptr) return;
    const auto holder = std::ranges::find(list->children, SpellingKey(field->name), [](auto& node) {
      return SpellingKey(node.TextOf("name"));
    });
    if (holder == list->children.end()) return;
    is_pinned |= IsPinned(*holder);
    list = holder->Find("attributes");
  }
  if (list == nullptr || (is_pinned && !directives.records.empty())) return;
  std::vector<YamlNode> lifted = list->children;
  if (!is_pinned) list->children.clear();
  top->children.insert(top->children.begin(), std::make_move_iterator(lifted.begin()),
                       std::make_move_iterator(lifted.end()));
}

// Takes the attributes that a file omits out of a table.
class Omitter {
 public:
  using Key = std::string (*)(std::string_view);

  // Paths are compared by `key`. One that starts with `prefix`, from a table of pages, holds too.
  Omitter(const std::set<std::string, std::less<>>& paths, Key key, std::string prefix)
      : key_(key), prefix_(std::move(prefix)) {
    for (const std::string& path : paths) wanted_[key(path)] = path;
  }

  // A path may be of the attributes' names or of their columns'.
  void Omit(const std::string& names, const std::string& columns, Attributes& attributes) {
    Attributes kept;
    for (v1::StarlakeAttribute& attribute : attributes) {
      CountSteps();
      const std::string name = names + attribute.name(), column = columns + ColumnOf(attribute);
      const bool is_struct = !attribute.attributes().empty();
      Omit(name + ".", column + ".", *attribute.mutable_attributes());
      if (Takes(name) || Takes(column) || Takes(prefix_ + name) || Takes(prefix_ + column)) {
        has_whole_key_ &= !attribute.primary_key();
      } else if (!is_struct || !attribute.attributes().empty()) {
        kept.Add(std::move(attribute));
      }
    }
    attributes = std::move(kept);
  }

  const std::set<std::string>& used() const { return used_; }
  bool has_whole_key() const { return has_whole_key_; }

 private:
  bool Takes(std::string_view path) {
    const auto found = wanted_.find(key_(path));
    if (found != wanted_.end()) used_.insert(found->second);
    return found != wanted_.end();
  }

  Key key_;
  std::string prefix_;
  std::map<std::string, std::string> wanted_;
  std::set<std::string> used_;
  bool has_whole_key_ = true;
};

// Returns false if a part of the primary key is omitted.
bool ApplyDirectives(const Directives& directives, const TableOrigin& origin,
                     v1::StarlakeTable& table, FileEditor& editor) {
  for (const std::string& unknown : directives.unknown) {
    editor.Warn(
        v1::DIAGNOSTIC_CODE_UNUSED_SETTING, "# apimeta: " + unknown,
        "means nothing. Write 'pin' beside an attribute, or 'omit' and an attribute's name");
  }
  std::string prefix;
  for (const Field* field : origin.way) absl::StrAppend(&prefix, field->name, ".");
  auto unused = directives.omitted;
  bool has_whole_key = true;
  // A path that names nothing exactly may name what the API has respelt.
  for (const Omitter::Key key :
       {+[](std::string_view path) { return std::string(path); }, &SpellingKey}) {
    if (unused.empty()) break;
    Omitter omitter(unused, key, prefix);
    omitter.Omit("", "", *table.mutable_attributes());
    for (const std::string& path : omitter.used()) unused.erase(path);
    has_whole_key &= omitter.has_whole_key();
  }
  for (const std::string& path : unused)
    editor.Warn(v1::DIAGNOSTIC_CODE_UNUSED_SETTING, path, "is omitted, but the document lacks it");
  return has_whole_key;
}

// Where a response is one record or an array of others, an older file has only one kind's fields.
void HoldBackOtherKind(const Object& record, const YamlNode& block, v1::StarlakeTable& table,
                       FileEditor& editor) {
  const YamlNode* existing = block.Find("attributes");
  Attributes& wanted = *table.mutable_attributes();
  const auto is_of_other_kind = [&](const v1::StarlakeAttribute& attribute) {
    return !IsFromPath(attribute) && FindField(&record, attribute.source_name()) == nullptr;
  };
  const auto first = std::ranges::find_if(wanted, is_of_other_kind);
  if (existing == nullptr || first == wanted.end()) return;
  absl::flat_hash_set<std::string> names;
  for (const YamlNode& attribute : existing->children) names.emplace(attribute.TextOf("name"));
  const auto is_in_file = [&](const v1::StarlakeAttribute& a) { return names.contains(a.name()); };
  const auto end = std::find_if(first, wanted.end(), IsFromPath);
  if (std::none_of(first, end, is_in_file) &&
      !editor.Mends("it has no column for " + Quoted(first->name()))) {
    wanted.erase(first, end);
  }
}

// Starlake refuses a table whose key names no column.
void CheckPrimaryKey(const v1::StarlakeTable& table, const AttributeMerger& attributes,
                     YamlNode& block, FileEditor& editor) {
  if (editor.edits().empty()) return;
  absl::flat_hash_set<std::string> columns;
  for (const YamlNode& attribute : MemberOf(block, "attributes").children)
    columns.emplace(ColumnOf(attribute));
  YamlNode key = *block.Find("primaryKey");
  bool is_renamed = false;
  for (YamlNode& column : key.children) {
    if (const auto renamed = attributes.renamed().find(column.value);
        renamed != attributes.renamed().end()) {
      column = YamlNode::String(renamed->second);
      is_renamed = true;
    } else if (!columns.contains(column.value)) {
      editor.Warn(v1::DIAGNOSTIC_CODE_SETTING_KEPT, column.value,
                  "is no column now, but the table's primaryKey still names it");
    }
  }
  for (const v1::StarlakeAttribute& attribute : table.attributes()) {
    if (IsFromPath(attribute) && attribute.primary_key() &&
        std::ranges::count(key.children, ColumnOf(attribute), &YamlNode::value) == 0) {
      editor.Warn(v1::DIAGNOSTIC_CODE_SETTING_KEPT, attribute.name(),
                  "is not in the table's primaryKey, which may then be the same under two parents");
    }
  }
  if (is_renamed) editor.Set(block, "", "primaryKey", std::move(key));
}

}  // namespace

absl::StatusOr<std::vector<v1::StarlakeEdit>> MergeTable(v1::StarlakeTable& table,
                                                         const TableOrigin& origin, YamlFile& file,
                                                         std::string_view path,
                                                         const MergeOptions& options,
                                                         Diagnostics& diagnostics) {
  FileEditor editor(path, options.repair, diagnostics);
  YamlNode& root = file.root;
  Directives directives = DirectivesOf(file);
  if (!directives.records.empty() && !options.records) {
    return Error(v1::ERROR_REASON_INVALID_REQUEST,
                 Printable(absl::StrCat(Quoted(path),
                                        " is a table of records. Add --records (options.records). "
                                        "For a table of whole responses, move the file away.")));
  }
  if (root.is_null()) {
    editor.Edit(v1::STARLAKE_EDIT_KIND_ADDED, "");
    editor.EnterNew();
  } else if (root.Find("table") == nullptr) {
    return UnreadableFile(path, root.line, "it has no 'table' block");
  }
  APIMETA_RETURN_IF_ERROR(editor.MakeBlock(root, Kind::kMap));
  if (editor.is_inside_new()) editor.Set(root, "", "version", YamlNode::Plain("1"));
  YamlNode& block = MemberOf(root, "table");
  APIMETA_RETURN_IF_ERROR(editor.MakeBlock(block, Kind::kMap));

  if (!block.Has("name") || !origin.previous_name.empty())
    editor.SetText(block, "", "name", table.name());
  MergePattern(table, origin, block, editor);
  editor.SetComment(block, "", table.comment());
  MergeTags(table, block, editor);
  LiftRecords(origin, directives, block);
  const bool has_whole_key = ApplyDirectives(directives, origin, table, editor);
  if (!editor.is_inside_new()) HoldBackOtherKind(*origin.record, block, table, editor);
  AttributeMerger attributes(editor, options.renaming, options.opens_variants);
  APIMETA_RETURN_IF_ERROR(attributes.Merge(*table.mutable_attributes(), origin.record, block, ""));
  if (block.Has("primaryKey")) {
    CheckPrimaryKey(table, attributes, block, editor);
  } else if (has_whole_key) {
    editor.AddToList(block, "", "primaryKey", PrimaryKeyOf(table));
  }
  if (origin.keeps_latest)
    APIMETA_RETURN_IF_ERROR(AddWriteStrategy(table, origin.change_time, block, editor));
  const bool has_path_key = std::ranges::any_of(table.attributes(), IsFromPath);
  for (int i = 0; i < table.records_pointers_size(); ++i) {
    const std::string& pointer = table.records_pointers(i);
    if (!pointer.empty() || has_path_key)
      directives.records.try_emplace(table.paths(i), pointer.empty() ? "/" : pointer);
  }
  AddDirectives(directives, file);
  return editor.Finish();
}

}  // namespace apimeta::starlake
