#include "core/starlake/table_keys.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/error.h"
#include "core/base/placeholders.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/resource/path_keys.h"
#include "core/resource/primary_key.h"
#include "core/resource/records.h"
#include "core/starlake/merge/attribute_pairs.h"

namespace apimeta::starlake {
namespace {

// `path` is the document's names, joined by '.'.
v1::StarlakeAttribute* AttributeAt(Attributes& attributes, std::string_view path) {
  for (v1::StarlakeAttribute& attribute : attributes) {
    CountSteps();
    std::string_view rest = path;
    if (!absl::ConsumePrefix(&rest, attribute.source_name())) continue;
    if (rest.empty()) return &attribute;
    if (absl::ConsumePrefix(&rest, ".")) return AttributeAt(*attribute.mutable_attributes(), rest);
  }
  return nullptr;
}

// `field` is as a Reference has it.
v1::StarlakeAttribute* AttributeOf(Attributes& attributes, std::string_view field) {
  for (v1::StarlakeAttribute& attribute : attributes | std::views::reverse) {
    if (attribute.path_parameter().empty()) break;
    if (field == Braced(attribute.path_parameter())) return &attribute;
  }
  return AttributeAt(attributes, field);
}

// One record may stand under many parents, and a parent's single record needs no key of its own. A
// key from the user's rules is whole as it is.
bool IsKeyedByParents(const Entity& entity) {
  const bool is_single = !entity.is_list && entity.path.own_parameter.empty();
  return entity.key_score < 1 && (is_single || !entity.primary_key.empty());
}

// The entity's key, and what names its parents if it is unique only among their records. A path
// parameter is braced, unless the record has a field for it.
std::vector<std::string> KeyFieldsOf(const Entity& entity, std::span<const PathKey> path_keys) {
  std::vector<std::string> fields = entity.primary_key;
  const bool has_own_id = entity.key != nullptr && IsOwnId(entity.key->name);
  for (const PathKey& key : path_keys) {
    const std::string braced = Braced(key.parameter);
    if (IsKeyedByParents(entity) && !(key.is_field && has_own_id)) fields.push_back(braced);
    if (key.is_field) std::ranges::replace(fields, braced, key.name);
  }
  return fields;
}

// Marks all the fields or none, since an upsert by a part of the key would lose rows.
void MarkPrimaryKey(std::span<const std::string> fields, const Candidate& source,
                    Attributes& attributes, Diagnostics& diagnostics) {
  std::vector<v1::StarlakeAttribute*> key;
  for (const std::string& field : fields) {
    key.push_back(AttributeOf(attributes, field));
    if (key.back() != nullptr) continue;
    diagnostics.Warn(
        v1::DIAGNOSTIC_CODE_NOT_SELECTED, source.operation->place,
        absl::StrCat("The table of ", source.Describe(),
                     " has no primary key, since it has no column for ", Quoted(field), "."),
        source.path->name);
    return;
  }
  for (v1::StarlakeAttribute* attribute : key) attribute->set_primary_key(true);
}

}  // namespace

absl::StatusOr<TableKeys::Targets> TableKeys::TargetsOf(std::string_view domain,
                                                        const PlannedTable& table,
                                                        FileOf file_of) const {
  APIMETA_ASSIGN_OR_RETURN(const Unfolding tree, writer_.Unfold(*table.candidates.front()));
  Attributes attributes;
  writer_.Write(tree, attributes);
  APIMETA_ASSIGN_OR_RETURN(YamlNode file, file_of(domain, table.name));
  YamlNode& existing = file.Find("attributes") ? *file.Find("attributes") : file;
  const std::vector<YamlNode*> pairs =
      PairAttributes(attributes, existing.children, writer_.renaming());
  Targets targets;
  for (int i = 0; i < attributes.size(); ++i) {
    const std::string_view column = pairs[i] ? ColumnOf(*pairs[i]) : ColumnOf(attributes[i]);
    targets[attributes[i].source_name()] = {absl::StrCat(domain, ".", table.name, ".", column),
                                            attributes[i].type()};
  }
  return targets;
}

absl::Status TableKeys::Find(std::span<const DomainCandidates> domains,
                             std::span<const std::vector<PlannedTable>> plans, Api& api,
                             FileOf file_of) {
  std::vector<std::pair<std::string_view, const PlannedTable*>> tables;
  for (size_t i = 0; i < domains.size(); ++i) {
    for (const PlannedTable& table : plans[i]) {
      const Candidate& first = *table.candidates.front();
      indexes_[&table] = entities_.size();
      tables.emplace_back(domains[i].name, &table);
      entities_.push_back({.name = table.name, .path = PathShape(first.path->name)});
      Entity& entity = entities_.back();
      for (const Candidate* candidate : table.candidates) entity.paths.push_back(candidate->path);
      entity.record = first.record;
      entity.is_read = true;
      entity.is_list = first.is_list;
      if (!NamesContent(first.property)) entity.noun = first.property;
    }
  }
  references_ = discovery::FindKeys(entities_, discovery::KeyUse::kLoading, options_.discovery(),
                                    api.diagnostics, api.paths);
  if (options_.records()) parents_.emplace(entities_);

  // One parent at a time, so that only the columns that are referred to stay in memory.
  std::map<size_t, std::vector<size_t>> by_parent;
  for (size_t i = 0; i < references_.size(); ++i) by_parent[references_[i].to].push_back(i);
  targets_.resize(references_.size());
  for (const auto& [parent, indexes] : by_parent) {
    APIMETA_ASSIGN_OR_RETURN(Targets targets,
                             TargetsOf(tables[parent].first, *tables[parent].second, file_of));
    for (const size_t i : indexes) {
      for (const std::string& field : references_[i].to_fields)
        targets_[i].push_back(targets[field]);
    }
  }
  return absl::OkStatus();
}

void TableKeys::Mark(const PlannedTable& planned, v1::StarlakeTable& table,
                     Diagnostics& diagnostics) const {
  const size_t index = indexes_.at(&planned);
  const Entity& entity = entities_[index];
  Attributes& attributes = *table.mutable_attributes();
  std::vector<PathKey> path_keys;
  if (parents_ && planned.candidates.front()->property.empty())
    path_keys = PathKeysOf(entity, *parents_);
  for (const PathKey& key : path_keys) {
    if (!key.is_field) writer_.AddPathKey(key.name, key.parameter, attributes);
  }
  MarkPrimaryKey(KeyFieldsOf(entity, path_keys), *planned.candidates.front(), attributes,
                 diagnostics);
  for (const discovery::Reference& reference :
       std::ranges::equal_range(references_, index, {}, &discovery::Reference::from)) {
    const std::vector<Target>& targets = targets_[&reference - references_.data()];
    // Half of a composite key, such as a repository's name without its owner, is not unique.
    const bool is_whole =
        std::ranges::none_of(targets, [](const Target& target) { return target.name.empty(); });
    for (size_t i = 0; i < std::min(reference.from_fields.size(), targets.size()); ++i) {
      v1::StarlakeAttribute* attribute = AttributeOf(attributes, reference.from_fields[i]);
      if (attribute == nullptr || attribute->type() == "struct" || targets[i].name.empty())
        continue;
      if (is_whole) attribute->set_foreign_key(targets[i].name);
      if (!attribute->path_parameter().empty() && targets[i].type == "long")
        attribute->set_type("long");
    }
  }
}

}  // namespace apimeta::starlake
