#include "core/discovery/keys.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/discovery/key_fields.h"
#include "core/discovery/reference_finder.h"
#include "core/discovery/words.h"

namespace apimeta::discovery {
namespace {

v1::Guess GuessOf(double score, std::string evidence) {
  v1::Guess guess;
  guess.set_score(score);
  guess.add_evidence(std::move(evidence));
  return guess;
}

// `parameter` picks one of its rows, in its own path or in one that extends it.
const Field* FindPrimaryKey(Entity& entity, std::string_view noun, std::string_view parameter) {
  const Object& record = *entity.record;
  const auto choose = [&](const Field* field, double score, std::string_view why) {
    if (field == nullptr) return field;
    entity.primary_key = {absl::StrCat(entity.prefix, field->name)};
    entity.key_guess = GuessOf(score, std::string(why));
    return field;
  };
  if (const Field* id = choose(FindKeyField(record, "id"), 0.9, "it is called 'id'")) return id;
  for (const std::string& name : {absl::StrCat(noun, "id"), NounOf(record.component) + "id"}) {
    if (const Field* id =
            choose(FindKeyField(record, name), 0.8, "it is the id of what the records are"))
      return id;
  }
  if (const Field* field =
          choose(parameter.empty() ? nullptr : FieldOfParameter(record, noun, parameter), 0.7,
                 "a path picks one record by it")) {
    return field;
  }
  for (const std::string_view name : {"uuid", "guid", "uid", "sid", "gid"}) {
    if (const Field* id = choose(FindKeyField(record, name), 0.6, "it is named like a unique id"))
      return id;
  }
  return nullptr;
}

// Applies the request's rules, which name entities by name or path.
class Overruler {
 public:
  Overruler(std::span<Entity> entities, Diagnostics& diagnostics)
      : entities_(entities), diagnostics_(diagnostics) {}

  void Apply(const v1::PrimaryKeyRule& rule, std::span<KeyedEntity> keyed) {
    for (const size_t index : Find(rule.dataset())) {
      Entity& entity = entities_[index];
      entity.primary_key.assign(rule.fields().begin(), rule.fields().end());
      entity.key_guess = GuessOf(1, "the request says so");
      const auto is_key = [&](const Field& f) {
        return rule.fields_size() == 1 && absl::StrCat(entity.prefix, f.name) == rule.fields(0);
      };
      const auto key = std::ranges::find_if(entity.record->fields, is_key);
      keyed[index].key = key == entity.record->fields.end() ? nullptr : &*key;
    }
  }

  void Apply(const v1::ReferenceRule& rule, std::vector<Reference>& references) {
    const std::span<const size_t> children = Find(rule.from()), parents = Find(rule.to());
    std::erase_if(references, [&](const Reference& r) {
      return r.guess.score() < 1 && std::ranges::count(children, r.from) &&
             std::ranges::count(parents, r.to);
    });
    if (rule.from_fields().empty() || parents.empty()) return;
    for (const size_t child : children) {
      Reference& added = references.emplace_back(child, parents.front());
      added.from_fields.assign(rule.from_fields().begin(), rule.from_fields().end());
      added.to_fields.assign(rule.to_fields().begin(), rule.to_fields().end());
      if (added.to_fields.empty()) added.to_fields = entities_[added.to].primary_key;
      added.guess = GuessOf(1, "the request says so");
    }
  }

 private:
  std::span<const size_t> Find(std::string_view name) {
    for (size_t i = by_name_.empty() ? 0 : entities_.size(); i < entities_.size(); ++i) {
      by_name_[entities_[i].name].push_back(i);
      for (const Path* path : entities_[i].paths) by_name_[path->name].push_back(i);
    }
    const auto found = by_name_.find(name);
    if (found != by_name_.end()) return found->second;
    diagnostics_.Warn(v1::DIAGNOSTIC_CODE_UNUSED_SETTING, {},
                      absl::StrCat("A rule about keys names ", Quoted(name),
                                   ", which is no dataset's or table's name or path."));
    return {};
  }

  std::span<Entity> entities_;
  Diagnostics& diagnostics_;
  absl::flat_hash_map<std::string_view, std::vector<size_t>> by_name_;
};

}  // namespace

absl::StatusOr<std::vector<Reference>> FindKeys(std::span<Entity> entities,
                                                const v1::DiscoveryOptions& options,
                                                Diagnostics& diagnostics, Budget& budget) {
  std::vector<KeyedEntity> keyed;
  keyed.reserve(entities.size());
  absl::flat_hash_map<std::string_view, std::string_view> row_parameters;
  for (const Entity& entity : entities) {
    PathShape& path = keyed.emplace_back(&entity, PathShape(entity.paths.front()->name)).path;
    if (!entity.noun.empty()) path.noun = NounOf(entity.noun);
    if (!path.own_parameter.empty())
      row_parameters.try_emplace(path.collection, path.own_parameter);
    APIMETA_RETURN_IF_ERROR(budget.Step(sizeof(Entity) + sizeof(KeyedEntity) +
                                        2 * (path.ancestors.size() + 1) * path.shape.size()));
  }
  for (size_t i = 0; i < entities.size(); ++i) {
    const PathShape& path = keyed[i].path;
    const auto row = row_parameters.find(path.collection);
    // A list under a parameter is not picked by it, but filtered.
    const bool is_picked = row != row_parameters.end() &&
                           entities[i].is_list == path.own_parameter.empty() &&
                           entities[i].noun.empty();
    keyed[i].key = FindPrimaryKey(entities[i], path.noun, is_picked ? row->second : "");
  }
  Overruler overruler(entities, diagnostics);
  for (const v1::PrimaryKeyRule& rule : options.primary_keys()) overruler.Apply(rule, keyed);
  APIMETA_ASSIGN_OR_RETURN(std::vector<Reference> references, FindReferences(keyed, budget));
  for (const v1::ReferenceRule& rule : options.references()) {
    overruler.Apply(rule, references);
    APIMETA_RETURN_IF_ERROR(budget.Step());
  }
  std::ranges::stable_sort(references, {}, &Reference::from);
  return references;
}

}  // namespace apimeta::discovery
