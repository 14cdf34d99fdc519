#include "core/inventory/cross_references.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/base/placeholders.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/discovery/key_name.h"
#include "core/model/field_index.h"
#include "core/model/keywords.h"
#include "core/resource/key_fields.h"
#include "core/resource/words.h"

namespace apimeta::inventory {
namespace {

using discovery::KeyName;

// Of a noun with more collections than this, none is the evident one.
constexpr size_t kMostNamesakes = 32;
// In a domain of more APIs than this, as a cloud is, a noun has many meanings.
constexpr int kLargestPlainSystem = 50;
constexpr size_t kMostPerDataset = 50;
// Each API has its own of these, even if it does not list them.
constexpr std::string_view kLocalNouns =
    "operation job task run error client transaction correlation trace tenant subscription node "
    "category template action image document report log batch application app policy environment "
    "theme label";

std::string PrefixPatternOf(const Field& field) {
  constexpr size_t kLongest = 100;
  const std::string_view pattern = KeywordOf(field, "pattern").value_or("");
  const bool fixes_prefix =
      pattern.size() > 2 && pattern[0] == '^' && absl::ascii_isalpha(pattern[1]);
  return std::string(fixes_prefix ? CutText(pattern, kLongest) : "");
}

std::string_view LastNameOf(std::string_view dotted) {
  return dotted.substr(dotted.rfind('.') + 1);
}

bool IsOthersId(std::string_view field_name) {
  const KeyName name(field_name);
  return name.is_id() && !name.stem.empty() && !name.is_foreign();
}

bool Mentions(std::string_view title, std::string_view noun) {
  for (Words words(title); !words.empty(); words.DropLast()) {
    words.MakeLastSingular();
    for (size_t first = 0; first < words.size(); ++first) {
      if (words.From(first) == noun) return true;
    }
  }
  return false;
}

}  // namespace

CrossReferences::End CrossReferences::EndOf(const Member& api, const SurveyedDataset& dataset,
                                            const Field& field) {
  return {&api, dataset.id, absl::StrCat(dataset.entity->prefix, field.name), KeyKindsOf(field),
          PrefixPatternOf(field)};
}

std::vector<CrossReferences::End> CrossReferences::IdsIn(const Member& api,
                                                         const SurveyedDataset& dataset) {
  const Entity& entity = *dataset.entity;
  std::vector<End> ends;
  const auto add = [&](const Field& field, std::string_view holder) {
    if (&field == entity.key || KeyKindsOf(field) == 0 || ends.size() == kMostPerDataset ||
        !IsOthersId(field.name))
      return;
    ends.push_back(EndOf(api, dataset, field));
    if (!holder.empty()) ends.back().field = absl::StrCat(entity.prefix, holder, ".", field.name);
  };
  for (const Field& field : entity.record->fields) add(field, "");
  const size_t top = ends.size();
  for (const Field& holder : entity.record->fields) {
    // A record with an id of its own is another dataset's business.
    const Object* part = holder.type->element().object;
    if (part == nullptr || part->fields.size() > FieldIndex::kWideObject || FindField(part, "id"))
      continue;
    for (const Field& field : part->fields) add(field, holder.name);
  }
  for (const std::string_view parameter : entity.path.parameters) {
    const auto holds_it = [&](const End& end) {
      return Squeezed(LastNameOf(end.field)) == Squeezed(parameter);
    };
    if (IsOthersId(parameter) && parameter != entity.path.own_parameter &&
        std::none_of(ends.begin(), ends.begin() + top, holds_it))
      ends.push_back({&api, dataset.id, Braced(parameter), kString | kInteger});
  }
  return ends;
}

absl::flat_hash_set<const SurveyedDataset*> CrossReferences::Add(
    const Survey& survey, std::span<const ServedRecords> served, bool has_named_system) {
  const v1::InventoryApi& entry = survey.entry();
  const Member& api =
      apis_.emplace_back(entry.name(), entry.title(), entry.system(), has_named_system);
  ++system_sizes_[api.system];
  for (const auto& [noun, dataset, records] : served) {
    std::vector<Target>& namesakes = targets_[{api.system, noun}];
    if (namesakes.size() > kMostNamesakes || !KeyName(dataset->entity->key->name).is_id()) continue;
    if (!dataset->entity->is_list && dataset->entity->path.own_parameter.empty()) continue;
    namesakes.push_back({EndOf(api, *dataset, *dataset->entity->key),
                         std::string(dataset->dataset->paths.front()->name),
                         dataset->entity->path.ancestors.size()});
  }

  absl::flat_hash_set<std::string> own_nouns;
  for (const Path& path : survey.api().paths) own_nouns.insert(PathShape(path.name).noun);
  for (const ServedRecords& records : served) own_nouns.insert(records.noun);
  absl::flat_hash_set<const SurveyedDataset*> open;
  for (const SurveyedDataset& dataset : survey.datasets()) {
    if (dataset.entity == nullptr) continue;
    const size_t before = loose_.size();
    for (End& end : IdsIn(api, dataset)) {
      const std::string_view name = LastNameOf(end.field);
      const auto explains = [&](const discovery::Reference* known) {
        return std::ranges::count(known->from_fields, end.field) > 0;
      };
      if (own_nouns.contains(KeyName(name).stem.From(0))) continue;
      if (std::ranges::any_of(dataset.references, explains)) continue;
      loose_.push_back(std::move(end));
    }
    if (loose_.size() > before) open.insert(&dataset);
  }
  return open;
}

const CrossReferences::Target* CrossReferences::TargetOf(const End& loose, std::string_view noun,
                                                         bool needs_pattern) const {
  const auto found = targets_.find(std::pair(loose.api->system, std::string(noun)));
  if (found == targets_.end() || found->second.size() > kMostNamesakes) return nullptr;
  needs_pattern |=
      !loose.api->has_named_system && system_sizes_.at(loose.api->system) > kLargestPlainSystem;
  // Greater is better.
  const auto rank = [&](const Target& target) {
    return std::tuple(!loose.pattern.empty() && target.key.pattern == loose.pattern,
                      Mentions(target.key.api->title, noun), -static_cast<int>(target.depth));
  };
  const Target* best = nullptr;
  bool has_rival = false;
  for (const Target& target : found->second) {
    CountSteps();
    const auto [has_pattern, is_in_title, height] = rank(target);
    if (target.key.api == loose.api || !(target.key.kinds & loose.kinds)) continue;
    const bool is_of_other_form = !loose.pattern.empty() && !target.key.pattern.empty();
    if (!has_pattern && (needs_pattern || is_of_other_form || (target.depth > 0 && !is_in_title)))
      continue;
    if (best == nullptr || rank(target) > rank(*best)) {
      best = &target;
      has_rival = false;
    } else if (rank(target) == rank(*best) && target.key.api->title != best->key.api->title) {
      // Two versions of one API are no rivals.
      has_rival = true;
    }
  }
  return has_rival ? nullptr : best;
}

std::optional<CrossReference> CrossReferences::Resolve(const End& loose) const {
  const KeyName name(LastNameOf(loose.field));
  bool is_qualified = false;
  for (size_t first = 0; first < name.stem.size(); ++first) {
    const std::string_view noun = name.stem.From(first);
    const bool is_vague = ListHas(discovery::kVagueNouns, noun) || ListHas(kLocalNouns, noun);
    const Target* target = TargetOf(loose, noun, is_qualified || is_vague);
    is_qualified |= !discovery::IsRoleWord(name.stem[first]);
    if (target == nullptr) continue;
    CrossReference found = {{}, loose.api->name, target->key.api->name, target->path};
    v1::Relation& relation = found.relation;
    relation.set_type(v1::RELATION_TYPE_REFERS_TO);
    relation.set_from_id(loose.dataset_id);
    relation.set_to_id(target->key.dataset_id);
    relation.add_from_fields(loose.field);
    relation.add_to_fields(target->key.field);
    v1::Guess& guess = *relation.mutable_guess();
    const std::string& system = loose.api->system;
    guess.set_score(system.empty() ? 0.5 : 0.7);
    guess.add_evidence(
        "it is named after records that its own API lacks, and has their key's type");
    guess.add_evidence(system.empty() ? "neither API names its server"
                                      : "both APIs belong to " + Quoted(system));
    if (!loose.pattern.empty() && loose.pattern == target->key.pattern) {
      guess.set_score(0.95);
      guess.add_evidence("both have the pattern " + Quoted(loose.pattern));
    }
    return found;
  }
  return std::nullopt;
}

std::optional<CrossReference> CrossReferences::Next() {
  std::optional<CrossReference> found;
  for (; !found && !loose_.empty(); loose_.pop_front()) found = Resolve(loose_.front());
  return found;
}

}  // namespace apimeta::inventory
