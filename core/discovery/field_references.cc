#include "core/discovery/field_references.h"

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "core/base/placeholders.h"
#include "core/base/uri.h"
#include "core/discovery/join.h"
#include "core/discovery/key_name.h"
#include "core/model/field_index.h"
#include "core/resource/key_fields.h"
#include "core/resource/records.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

using Sign = Lead::Sign;

// How many levels of records inside a record are searched, and how many records in all.
constexpr int kMostLevels = 3;
constexpr size_t kMostInnerRecords = 64;
// JSON:API and its like keep a record's own fields in these.
constexpr std::string_view kOwnFieldHolders = "attributes relationships properties";

// Whether a field that leads to its own dataset means another record. A "parentOrderId" of an order
// does, and so do its "orderIds". A "merchantOrderId" is its own.
bool MeansAnother(const Lead& lead, const Entity& child) {
  constexpr std::string_view kRelations =
      "reply replaces duplicate outbound return master in super";
  if (lead.embedded != nullptr) return child.key != nullptr;
  if (lead.sign == Sign::kParent || lead.sign == Sign::kRole || lead.sign == Sign::kComponent ||
      lead.field->type->kinds == kArray)
    return true;
  const Words stem = KeyName(lead.field->name).stem;
  if (stem.From(0) == child.subject) return false;
  for (size_t i = 0; i + 1 < stem.size(); ++i) {
    if (IsRoleWord(stem[i]) || ListHas(kRelations, stem[i])) return true;
  }
  return false;
}

// Some APIs give all their records one class. Beside its "id", a "channelId" is then another's.
bool HasOtherKey(const Entity& child, const Lead& lead) {
  return child.key != nullptr && lead.key_word == "id" && NounOf(child.key->name) == "id";
}

// A nested collection may only link to its general namesake, as /bills/{id}/files does to /files.
bool MayLinkTo(const Entity& child, const Entity& namesake) {
  return !child.path.ancestors.empty() && namesake.path.ancestors.empty();
}

bool NamesAnId(const Lead& lead) {
  return lead.sign == Sign::kName && KeyName(lead.key_word).is_id();
}

// What a collection's name may share with its siblings': "commerce" of /commerce-orders.
std::vector<std::string> FamiliesOf(const PathShape& path) {
  std::vector<std::string> families;
  for (Words words(LastSegmentOf(path.collection())); words.size() > 1;) {
    words.DropLast();
    families.emplace_back(words.From(0));
  }
  return families;
}

class Search {
 public:
  Search(const Entity& child, const Collections& collections, Leads& leads, ReferenceList& found)
      : child_(child),
        collections_(collections),
        leads_(leads),
        found_(found),
        families_(FamiliesOf(child.path)) {}

  void Run() {
    FollowLeads(*child_.record, child_.prefix);
    if (child_.body != nullptr && child_.body != child_.record) FollowLeads(*child_.body, "");
    for (const Object* other : child_.other_records) {
      if (other == child_.record) continue;
      FollowLeads(*other, "");
      // A request may wrap its fields, as in {order: {...}} and {data: {...}}.
      const auto wraps = [&](const Field& field) {
        return field.type->kinds == kObject && field.type->object != nullptr &&
               field.type->object != child_.record;
      };
      const Field* wrapper = FindFieldSpelt(*other, child_.subject, wraps);
      if (wrapper == nullptr && child_.prefix == "data.")
        wrapper = FindFieldSpelt(*other, "data", wraps);
      if (wrapper != nullptr) FollowLeads(*wrapper->type->object, absl::StrCat(wrapper->name, "."));
    }
  }

 private:
  struct Inner {
    const Object* record;
    std::string prefix;
    int level;
    // Whether its fields are those of the row, rather than of a part of it.
    bool is_row;
    // Of the field that holds it. Empty at the top.
    std::string_view name;
  };

  // Whether a field of an envelope or of a request says nothing new about the rows: it holds them,
  // repeats a field of theirs, or holds other records that come along.
  bool IsPassedOver(const Field& field, const Object& holder) const {
    if (&holder == child_.record) return false;
    const Type& value = field.type->element();
    if (const Field* same = FindField(child_.record, field.name)) {
      // A request may take the id of what a response describes.
      return &holder == child_.body || same->type->element().kinds == value.kinds ||
             referring_names_.contains(field.name);
    }
    if (value.object == child_.record || NounOf(field.name) == child_.subject ||
        NamesContent(field.name))
      return true;
    return &holder == child_.body ? value.object != nullptr
                                  : FindField(child_.body, field.name) != nullptr;
  }

  // The /lab_documents of /lab_results, for the stem "document".
  const Namesakes* SiblingCalled(std::string_view stem) const {
    for (const std::string& family : families_) {
      const std::string noun = absl::StrCat(family, stem);
      const Namesakes* found = noun == child_.subject ? nullptr : collections_.Called(noun);
      if (found != nullptr) return found;
    }
    return nullptr;
  }

  // The /employee-groups of /employees, for the stem "group".
  const Namesakes* PartCalled(std::string_view stem) const {
    const Namesakes* found = collections_.Called(absl::StrCat(child_.subject, stem));
    for (const PathShape::Ancestor& owner : child_.path.ancestors) {
      if (found == nullptr)
        found = collections_.Called(absl::StrCat(child_.path.NounOf(owner), stem));
    }
    return found;
  }

  const Namesakes* NamesakesOf(const Lead& lead, const Inner& holder) const {
    if (lead.sign == Sign::kHolder) return collections_.Called(NounOf(holder.name));
    if (lead.sign == Sign::kParent) {
      return holder.is_row ? collections_.Called(child_.subject) : nullptr;
    }
    if (lead.sign != Sign::kOwnPart && lead.sign != Sign::kName) return lead.namesakes;
    const KeyName name(lead.field->name);
    if (name.stem.empty()) return lead.namesakes;
    const std::string_view stem = name.stem.From(0);
    const Namesakes* nearer = SiblingCalled(stem);
    if (nearer == nullptr && (lead.sign == Sign::kOwnPart || ListHas(kVagueNouns, stem)))
      nearer = PartCalled(stem);
    return nearer == nullptr || OnlyLinksTo(*nearer->front(), stem) ? lead.namesakes : nearer;
  }

  bool FollowToParameter(const Lead& lead, const Inner& holder) {
    const Entity& parent = *lead.namesakes->front();
    if (parent.subject == child_.subject) return false;
    found_.Add(child_, parent, absl::StrCat(holder.prefix, lead.field->name),
               Braced(parent.path.own_parameter), GroundsOf(lead));
    return true;
  }

  const Entity* ParentFor(const Lead& lead, const Namesakes& namesakes) {
    const auto [chosen, is_new] = chosen_.try_emplace(&namesakes);
    if (is_new) chosen->second = collections_.ParentOf(child_, namesakes);
    const Entity* nearest = chosen->second;
    if (!NamesAnId(lead) || lead.field == child_.key) return nearest;
    // Of two that are as near, only one may have keys of the field's type.
    if (nearest == nullptr) {
      return collections_.ParentOf(child_, namesakes, [&](const Entity* other) {
        return (ReferringKindsOf(*lead.field) & KeyKindsOf(*other->key)) != 0;
      });
    }
    if (!HaveOneHome(*nearest, child_) || MeansAnother(lead, child_)) return nearest;
    // The "videoId" that is posted to /playlists/{id}/videos is one of /videos.
    return collections_.ParentOf(child_, namesakes,
                                 [&](const Entity* other) { return MayLinkTo(child_, *other); });
  }

  // Whether the parent's records are of the kind that holds the field, and not only called so.
  bool AreOwnRecords(const Entity& parent, const Lead& lead, const Inner& holder) const {
    if (parent.record == child_.record && !HasOtherKey(child_, lead)) return true;
    if (parent.subject != child_.subject) return false;
    return !MayLinkTo(child_, parent) || !NamesAnId(lead) || lead.field == child_.key ||
           AreAlike(holder.is_row ? *holder.record : *child_.record, *parent.record);
  }

  // Returns whether it refers to a parent.
  bool FollowLead(const Lead& lead, const Inner& holder) {
    if (!holder.is_row && IsTooWeakInside(lead)) return false;
    if (lead.sign == Sign::kPicked) return FollowToParameter(lead, holder);
    const Namesakes* namesakes = NamesakesOf(lead, holder);
    if (namesakes == nullptr) return false;
    const Entity* parent = ParentFor(lead, *namesakes);
    const std::optional<Join> join = parent ? JoinOf(lead, *parent) : std::nullopt;
    if (!join) return false;
    const bool is_self = AreOwnRecords(*parent, lead, holder);
    if (is_self && !MeansAnother(lead, child_)) return false;
    // The "accountId" of an account's tax settings is both key and reference, unlike that of a
    // copy.
    if (holder.is_row && lead.field == child_.key &&
        (is_self || AreAlike(*child_.record, *parent->record)))
      return false;
    found_.Add(child_, *parent, holder.prefix + join->from, *join->to, GroundsOf(lead));
    return true;
  }

  // A level at a time. What is inside a record that is itself referred to is that one's business.
  void FollowLeads(const Object& top, const std::string& top_prefix) {
    std::deque<Inner> records = {{&top, top_prefix, 0, true, {}}};
    // NOLINTNEXTLINE(modernize-loop-convert): the loop appends.
    for (size_t i = 0; i < records.size(); ++i) {
      const Inner& holder = records[i];
      const bool is_top = holder.level == 0;
      const Leads::OfRecord& found = leads_.Of(*holder.record);
      absl::flat_hash_set<const Field*> referring;
      for (const Lead& lead : found.leads) {
        if (found_.is_cut()) return;
        if ((is_top && IsPassedOver(*lead.field, top)) || !FollowLead(lead, holder)) continue;
        if (is_top) referring_names_.insert(lead.field->name);
        if (lead.embedded != nullptr) referring.insert(lead.field);
      }
      for (size_t j = 0; j < found.inner.size() && holder.level < kMostLevels; ++j) {
        if (records.size() == kMostInnerRecords) break;
        const Field& field = *found.inner[j];
        const Object* inner = field.type->element().object;
        if (referring.contains(&field) || inner == holder.record || inner == child_.record ||
            (is_top && IsPassedOver(field, top)))
          continue;
        records.push_back({inner, absl::StrCat(holder.prefix, field.name, "."), holder.level + 1,
                           is_top && ListHas(kOwnFieldHolders, field.name), field.name});
      }
    }
  }

  const Entity& child_;
  const Collections& collections_;
  Leads& leads_;
  ReferenceList& found_;
  const std::vector<std::string> families_;
  // The child's parent among each list of namesakes.
  absl::flat_hash_map<const Namesakes*, const Entity*> chosen_;
  // The top fields that have given a reference.
  absl::flat_hash_set<std::string_view> referring_names_;
};

}  // namespace

void FindFieldReferences(const Entity& child, const Collections& collections, Leads& leads,
                         ReferenceList& found) {
  Search(child, collections, leads, found).Run();
}

}  // namespace apimeta::discovery
