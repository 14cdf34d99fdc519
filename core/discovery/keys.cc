#include "core/discovery/keys.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/discovery/collections.h"
#include "core/discovery/likely_keys.h"
#include "core/discovery/reference_finder.h"
#include "core/model/field_index.h"
#include "core/resource/primary_key.h"

namespace apimeta::discovery {
namespace {

constexpr std::string_view kRequested = "the request says so";

// `path` is names joined by '.'.
bool HasField(const Object* record, std::string_view path) {
  while (record != nullptr) {
    if (FindField(record, path) != nullptr) return true;
    const auto leads_there = [&](const Field& field) {
      return path.starts_with(field.name) &&
             (path.size() == field.name.size() || path[field.name.size()] == '.');
    };
    const auto field = std::ranges::find_if(record->fields, leads_there);
    if (field == record->fields.end()) break;
    path.remove_prefix(field->name.size() + 1);
    record = RecordOf(*field->type);
  }
  return false;
}

// Applies the request's rules, which name entities by name or path.
class Overruler {
 public:
  Overruler(std::span<Entity> entities, Diagnostics& diagnostics)
      : entities_(entities), diagnostics_(diagnostics) {}

  void Apply(const v1::PrimaryKeyRule& rule) {
    for (const size_t index : Find(rule.dataset())) {
      CountSteps(rule.fields_size());
      Entity& entity = entities_[index];
      entity.primary_key.assign(rule.fields().begin(), rule.fields().end());
      CheckFields(entity, entity.primary_key);
      entity.key_score = 1;
      entity.key_evidence = kRequested;
      const auto is_key = [&](const Field& f) {
        return rule.fields_size() == 1 && absl::StrCat(entity.prefix, f.name) == rule.fields(0);
      };
      const auto key = std::ranges::find_if(entity.record->fields, is_key);
      entity.key = key == entity.record->fields.end() ? nullptr : &*key;
    }
  }

  void Apply(const v1::ReferenceRule& rule, std::vector<Reference>& references) {
    const std::span<const size_t> children = Find(rule.from_dataset()),
                                  parents = Find(rule.to_dataset());
    CountSteps(references.size());
    std::erase_if(references, [&](const Reference& r) {
      return r.guess.score() < 1 && std::ranges::binary_search(children, r.from) &&
             std::ranges::binary_search(parents, r.to);
    });
    if (rule.from_fields().empty() || parents.empty()) return;
    for (const size_t child : children) {
      Reference& added = references.emplace_back(child, parents.front());
      added.from_fields.assign(rule.from_fields().begin(), rule.from_fields().end());
      added.to_fields.assign(rule.to_fields().begin(), rule.to_fields().end());
      if (added.to_fields.empty()) added.to_fields = entities_[added.to].primary_key;
      CheckFields(entities_[child], added.from_fields);
      CheckFields(entities_[added.to], added.to_fields);
      if (added.from_fields.size() != added.to_fields.size()) {
        Warn(absl::StrCat("has unequal numbers of fields from ", Quoted(rule.from_dataset()),
                          " and to ", Quoted(rule.to_dataset())));
      }
      added.guess.set_score(1);
      added.guess.add_evidence(kRequested);
    }
  }

 private:
  void Warn(std::string_view problem) {
    diagnostics_.Warn(v1::DIAGNOSTIC_CODE_UNUSED_SETTING, {},
                      absl::StrCat("A rule about keys ", problem, "."));
  }

  void CheckFields(const Entity& entity, std::span<const std::string> fields) {
    for (const std::string_view field : fields) {
      if (field.starts_with('{') ||
          HasField(entity.record, absl::StripPrefix(field, entity.prefix)))
        continue;
      Warn(absl::StrCat("names ", Quoted(field), ", which is no field of ", Quoted(entity.name)));
    }
  }

  std::span<const size_t> Find(std::string_view name) {
    for (size_t i = by_name_.empty() ? 0 : entities_.size(); i < entities_.size(); ++i) {
      by_name_[entities_[i].name].push_back(i);
      for (const Path* path : entities_[i].paths) by_name_[path->name].push_back(i);
    }
    const auto found = by_name_.find(name);
    if (found != by_name_.end()) return found->second;
    Warn(absl::StrCat("names ", Quoted(name), ", which is no dataset's or table's name or path"));
    return {};
  }

  std::span<Entity> entities_;
  Diagnostics& diagnostics_;
  absl::flat_hash_map<std::string_view, std::vector<size_t>> by_name_;
};

}  // namespace

std::vector<Reference> FindKeys(std::span<Entity> entities, KeyUse use,
                                const v1::DiscoveryOptions& options, Diagnostics& diagnostics,
                                std::span<const Path> all_paths) {
  if (use == KeyUse::kDescribing) UnwrapRows(entities);
  FindPrimaryKeys(entities);
  if (use == KeyUse::kDescribing) AddLikelyKeys(entities);
  Overruler overruler(entities, diagnostics);
  for (const v1::PrimaryKeyRule& rule : options.primary_keys()) overruler.Apply(rule);
  std::vector<Reference> references = FindReferences(entities, all_paths, diagnostics);
  // A table of one user's record would fail the foreign key of every other user.
  if (use == KeyUse::kLoading)
    std::erase_if(references, [&](const Reference& r) { return IsTheCaller(entities[r.to]); });
  for (const v1::ReferenceRule& rule : options.references()) overruler.Apply(rule, references);
  std::ranges::stable_sort(references, {}, &Reference::from);
  return references;
}

}  // namespace apimeta::discovery
