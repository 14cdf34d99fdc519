#include "core/discovery/reference_finder.h"

#include <algorithm>
#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "core/base/json_pointer.h"
#include "core/base/text.h"
#include "core/base/uri.h"
#include "core/base/work.h"
#include "core/discovery/collections.h"
#include "core/discovery/key_name.h"
#include "core/discovery/leads.h"
#include "core/model/field_index.h"
#include "core/resource/key_fields.h"
#include "core/resource/parents.h"
#include "core/resource/records.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

constexpr size_t kMostPerEntity = 200;
// How many levels of records inside a record are searched, and how many records in all.
constexpr int kMostLevels = 3;
constexpr size_t kMostInnerRecords = 64;

using Entry = const Entity*;

// A "parentOrderId" of an order is another order's. A "merchantOrderId" is its own.
bool MayNameAnother(const Words& stem, std::string_view noun) {
  constexpr std::string_view kRelations =
      "parent original previous next source target related linked root replied reply replaced "
      "replaces "
      "merged duplicate outbound return base child copied cloned master reversed refunded in last "
      "super";
  for (size_t i = 0; i + 1 < stem.size(); ++i) {
    if (ListHas(kRelations, stem[i])) return true;
  }
  return !stem.From(0).ends_with(noun);
}

// Some APIs give all their records one class. Beside its "id", a "channelId" is then another's.
bool HasOtherKey(const Entity& child, const Lead& lead) {
  return child.key != nullptr && lead.key_word == "id" && NounOf(child.key->name) == "id";
}

// Whether a field of an envelope or of a request says nothing new about the rows: it holds them,
// repeats a field of theirs, or holds other records that come along.
bool IsPassedOver(const Field& field, const Object& holder, const Entity& child) {
  if (&holder == child.record) return false;
  if (FindField(child.record, field.name) || field.type->element().object == child.record ||
      NounOf(field.name) == child.path.noun || NamesContent(field.name))
    return true;
  return &holder == child.body ? field.type->element().object != nullptr
                               : FindField(child.body, field.name) != nullptr;
}

class ReferenceFinder {
 public:
  ReferenceFinder(std::span<const Entity> entities, std::span<const Path> all_paths)
      : entities_(entities),
        parents_(entities),
        collections_(entities, all_paths),
        leads_(collections_) {}

  std::vector<Reference> Find(Diagnostics& diagnostics) {
    for (const Entity& child : entities_) {
      found_by_field_.clear();
      chosen_.clear();
      is_cut_ = false;
      FollowLinks(child);
      if (child.is_read) FollowNesting(child);
      FollowLeads(child, *child.record, child.prefix);
      if (child.body != nullptr && child.body != child.record) FollowLeads(child, *child.body, "");
      for (const Object* other : child.other_records) {
        if (other != child.record) FollowLeads(child, *other, "");
      }
      if (!is_cut_) continue;
      const Path& path = *child.paths.front();
      diagnostics.Warn(
          v1::DIAGNOSTIC_CODE_TEXT_CUT, path.place,
          absl::StrCat("Only the first ", kMostPerEntity, " references of ", Quoted(path.name),
                       " are kept. A rule (--rules) can add others."),
          path.name);
    }
    return std::move(found_);
  }

 private:
  template <typename Map>
  static Entry Lookup(const Map& map, std::string_view key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : found->second;
  }

  // Further signs of one reference add to its evidence. A field refers to one parent.
  void Add(const Entity& child, const Entity& parent, std::string from, const Field& to,
           double score, std::string why) {
    const size_t child_index = &child - entities_.data(), parent_index = &parent - entities_.data();
    if (const auto at = found_by_field_.find(std::pair(child_index, from));
        at != found_by_field_.end()) {
      Reference& known = found_[at->second];
      if (known.to == parent_index && known.guess.evidence(0) != why) {
        known.guess.set_score(0.95);
        known.guess.add_evidence(std::move(why));
      }
      return;
    }
    is_cut_ = found_by_field_.size() == kMostPerEntity;
    if (is_cut_) return;
    found_by_field_[{child_index, from}] = found_.size();
    Reference& added = found_.emplace_back(child_index, parent_index);
    added.from_fields.push_back(std::move(from));
    added.to_fields.push_back(absl::StrCat(parent.prefix, to.name));
    added.guess.set_score(score);
    added.guess.add_evidence(std::move(why));
  }

  void IndexLinkTargets() {
    for (const Entity& entry : entities_) {
      for (const Path* path : entry.paths) {
        by_path_.try_emplace(path->name, &entry);
        for (const Operation& operation : path->operations) {
          if (!operation.id.empty()) by_operation_.try_emplace(operation.id, &entry);
        }
      }
    }
  }

  Entry TargetOf(const Link& link) {
    if (by_path_.empty()) IndexLinkTargets();
    if (!link.operation_id.empty()) return Lookup(by_operation_, link.operation_id);
    std::string_view pointer = link.operation_ref;
    if (!absl::ConsumePrefix(&pointer, "#/paths/")) return nullptr;
    return Lookup(by_path_,
                  UnescapePointerStep(PercentDecode(pointer.substr(0, pointer.find('/')))));
  }

  void FollowLink(const Entity& source, const Link& link) {
    const Entry target = TargetOf(link);
    if (target == nullptr || target->path.collection() == source.path.collection()) return;
    for (auto [parameter, expression] : link.parameters) {
      if (!absl::ConsumePrefix(&expression, "$response.body#/")) continue;
      absl::ConsumePrefix(&parameter, "path.");
      const std::string field =
          UnescapePointerStep(absl::StrReplaceAll(expression, {{"/0/", "."}, {"/", "."}}));
      const std::string why = absl::StrCat("the link ", Quoted(link.name), " passes it on");
      if (parameter == target->path.own_parameter) {
        const Field* picked = FieldOfParameter(*target->record, target->path.noun, parameter);
        if (picked == nullptr) picked = target->key;
        if (picked != nullptr && target->record != source.record)
          Add(source, *target, field, *picked, 0.95, why);
      } else if (source.key != nullptr && field == source.primary_key.front() &&
                 !IsNested(*target, source)) {
        // A record links to its children.
        Add(*target, source, ChildField(*target, source.path.noun, parameter, *source.key),
            *source.key, 0.9, why);
      }
    }
  }

  static bool IsNested(const Entity& child, const Entity& parent) {
    return !child.path.ancestors.empty() &&
           child.path.Start(child.path.ancestors.front().collection_size) ==
               parent.path.collection();
  }

  void FollowLinks(const Entity& source) {
    for (const Path* path : source.paths) {
      for (const Operation& operation : path->operations) {
        for (const Response& response : operation.responses) {
          for (const Link& link : response.links) FollowLink(source, link);
        }
      }
    }
  }

  // The child's field that holds the parent's key, else the parameter that does.
  static std::string ChildField(const Entity& child, const std::string& parent_noun,
                                std::string_view parameter, const Field& key) {
    const std::string named = NounOf(parameter);
    for (const std::string& name : {parent_noun + NounOf(key.name),
                                    KeyName(parameter).stem.empty() ? "" : named, parent_noun}) {
      const Field* field = FindKeyField(*child.record, name);
      if (field != nullptr && (field != child.key || name.starts_with(parent_noun)) &&
          (KeyKindsOf(*field) & KeyKindsOf(key)))
        return absl::StrCat(child.prefix, field->name);
    }
    return absl::StrCat("{", parameter, "}");
  }

  void FollowNesting(const Entity& child) {
    const std::optional<Parent> parent = parents_.Of(child);
    if (!parent) return FollowParameters(child);
    const auto& [entity, key, parameter] = *parent;
    // "/orders/{id}/full" is the order itself.
    if (!child.is_list && child.record == entity->record) return;
    const size_t before = found_.size();
    Add(child, *entity,
        ChildField(child, entity->path.noun, child.path.parameters[parameter], *key), *key, 0.85,
        "its path is nested in that of the parent");
    if (found_.size() > before && !absl::EndsWithIgnoreCase(key->name, "id"))
      AddScope(child.path, entity->path, parameter, found_.back());
  }

  // A name or a number is unique only among the records under the earlier parameters.
  static void AddScope(const PathShape& child, const PathShape& parent, size_t count,
                       Reference& reference) {
    for (size_t i = std::min(count, parent.parameters.size()); i-- > 0;) {
      reference.from_fields.insert(reference.from_fields.begin(),
                                   absl::StrCat("{", child.parameters[i], "}"));
      reference.to_fields.insert(reference.to_fields.begin(),
                                 absl::StrCat("{", parent.parameters[i], "}"));
    }
  }

  // The parent may be listed elsewhere than the path's start: "{storeId}" in /catalogs/{storeId}/x.
  // The last parameter that has one counts.
  void FollowParameters(const Entity& child) {
    for (size_t i = child.path.parameters.size(); i-- > 0;) {
      if (FollowParameter(child, i)) return;
    }
  }

  bool FollowParameter(const Entity& child, size_t index) {
    const PathShape& path = child.path;
    const std::string_view parameter = path.parameters[index];
    std::optional<Lead> lead = leads_.OfName(parameter);
    // A bare "{id}" is called after the segment before it.
    for (const PathShape::Ancestor& ancestor : path.ancestors) {
      if (ancestor.parameter != index || NounOf(parameter) != "id") continue;
      if (const Namesakes* named = collections_.Called(path.NounOf(ancestor)))
        lead = {.namesakes = named, .key_word = "id"};
    }
    if (!lead || lead->sign != Lead::Sign::kName) return false;
    const Entry parent = collections_.ParentOf(child, *lead->namesakes);
    if (parent == nullptr || parent->path.noun == path.noun || parent->record == child.record)
      return false;
    // What is under "/{realm}" is no list of realms.
    if (parent->path.own_parameter != parameter &&
        std::ranges::count(parent->path.parameters, parameter))
      return false;
    // The parameter that picks one record is its key, unless the record is only about that.
    const bool picks_it = !child.is_list && parameter == path.own_parameter;
    if (picks_it && (lead->key_word.empty() || Overlap(*child.record, *parent->record) >= 0.5))
      return false;
    const Field* key = FieldOfParameter(*parent->record, parent->path.noun, parameter);
    if (key == nullptr) key = parent->key;
    Add(child, *parent, ChildField(child, parent->path.noun, parameter, *key), *key, 0.7,
        "a parameter of its path is named after the parent");
    return true;
  }

  const Namesakes* NamesakesOf(const Lead& lead, const Entity& child, bool is_top) const {
    if (lead.sign == Lead::Sign::kParent) {
      const std::string noun = NounOfCollection(child);
      return is_top ? collections_.Called(noun.empty() ? child.path.noun : noun) : nullptr;
    }
    if (lead.sign != Lead::Sign::kOwnPart) return lead.namesakes;
    const KeyName name(lead.field->name);
    const Namesakes* found = collections_.Called(absl::StrCat(child.path.noun, name.stem.From(0)));
    for (const PathShape::Ancestor& owner : child.path.ancestors) {
      if (found == nullptr)
        found = collections_.Called(absl::StrCat(child.path.NounOf(owner), name.stem.From(0)));
    }
    return found;
  }

  // Returns whether it refers to a parent.
  bool FollowLead(const Entity& child, const Lead& lead, const std::string& prefix, bool is_top) {
    using Sign = Lead::Sign;
    if (!is_top && IsTooWeakInside(lead)) return false;
    const Namesakes* namesakes = NamesakesOf(lead, child, is_top);
    if (namesakes == nullptr) return false;
    const auto [chosen, is_new] = chosen_.try_emplace(namesakes);
    if (is_new) chosen->second = collections_.ParentOf(child, *namesakes);
    const Entry parent = chosen->second;
    const std::optional<Join> join = parent ? JoinOf(lead, *parent) : std::nullopt;
    if (!join) return false;
    // The "orderNumber" of an order is its own.
    const bool is_self = parent->path.noun == child.path.noun ||
                         (parent->record == child.record && !HasOtherKey(child, lead));
    if (is_self && !lead.embedded && lead.sign != Sign::kParent && lead.sign != Sign::kRole &&
        lead.sign != Sign::kComponent &&
        !MayNameAnother(KeyName(lead.field->name).stem, NounOfCollection(*parent))) {
      return false;
    }
    // The "accountId" of an account's tax settings is both key and reference, unlike that of a
    // copy.
    if (is_top && lead.field == child.key &&
        (is_self || Overlap(*child.record, *parent->record) >= 0.5))
      return false;
    const auto [score, why] = GroundsOf(lead);
    Add(child, *parent, prefix + join->from, *join->to, score, why);
    return true;
  }

  // A level at a time. What is inside a record that is itself referred to is that one's business.
  void FollowLeads(const Entity& child, const Object& top, const std::string& top_prefix) {
    struct Inner {
      const Object* record;
      std::string prefix;
      int level;
    };
    std::deque<Inner> records = {{&top, top_prefix, 0}};
    // NOLINTNEXTLINE(modernize-loop-convert): the loop appends.
    for (size_t i = 0; i < records.size(); ++i) {
      const auto& [record, prefix, level] = records[i];
      const Leads::OfRecord& found = leads_.Of(*record);
      absl::flat_hash_set<const Field*> referring;
      for (const Lead& lead : found.leads) {
        if (is_cut_) return;
        if (level == 0 && IsPassedOver(*lead.field, top, child)) continue;
        if (FollowLead(child, lead, prefix, level == 0) && lead.embedded)
          referring.insert(lead.field);
      }
      for (size_t j = 0; j < found.inner.size() && level < kMostLevels; ++j) {
        if (records.size() == kMostInnerRecords) break;
        const Field& field = *found.inner[j];
        const Object* inner = field.type->element().object;
        if (level == 0 && IsPassedOver(field, top, child)) continue;
        if (!referring.contains(&field) && inner != record && inner != child.record)
          records.push_back({inner, absl::StrCat(prefix, field.name, "."), level + 1});
      }
    }
  }

  std::span<const Entity> entities_;
  Parents parents_;
  Collections collections_;
  Leads leads_;
  absl::flat_hash_map<std::string_view, Entry> by_path_;
  absl::flat_hash_map<std::string_view, Entry> by_operation_;
  std::vector<Reference> found_;
  // Positions in `found_` by child and field, of those that the entity in hand has led to.
  absl::flat_hash_map<std::pair<size_t, std::string>, size_t> found_by_field_;
  // Its parent among each list of namesakes.
  absl::flat_hash_map<const Namesakes*, Entry> chosen_;
  bool is_cut_ = false;
};

}  // namespace

std::vector<Reference> FindReferences(std::span<const Entity> entities,
                                      std::span<const Path> all_paths, Diagnostics& diagnostics) {
  return ReferenceFinder(entities, all_paths).Find(diagnostics);
}

}  // namespace apimeta::discovery
