#include "core/discovery/collections.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/spelling.h"
#include "core/base/uri.h"
#include "core/discovery/key_name.h"
#include "core/discovery/likely_keys.h"
#include "core/discovery/rule.h"
#include "core/resource/key_fields.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

// Of a noun with more collections than this, none is the evident one.
constexpr size_t kMostNamesakes = 16;

constexpr std::pair<std::string_view, std::string_view> kAbbreviations[] = {
    {"organization", "org"}, {"organisation", "org"}, {"repository", "repo"},
    {"database", "db"},      {"application", "app"},  {"environment", "env"},
    {"document", "doc"},     {"transaction", "txn"}};

size_t SharedSegments(std::string_view a, std::string_view b) {
  const auto ends = std::ranges::mismatch(a, b);
  const bool at_border =
      (ends.in1 == a.end() || *ends.in1 == '/') && (ends.in2 == b.end() || *ends.in2 == '/');
  return std::count(a.begin(), ends.in1, '/') + at_border;
}

ptrdiff_t DepthOf(const PathShape& path) { return std::ranges::count(path.collection(), '/'); }

// As /orgs/{id}/sites and /installer/orgs/{id}/sites have.
bool HaveOneOwner(const PathShape& a, const PathShape& b) {
  return !a.ancestors.empty() && !b.ancestors.empty() &&
         a.NounOf(a.ancestors.front()) == b.NounOf(b.ancestors.front());
}

bool IsScoped(const PathShape& path) {
  return !path.ancestors.empty() || absl::StrContains(path.shape, "/me/");
}

// Whether the child gives all the parameters that `parent` is under.
bool IsInReach(const PathShape& parent, const PathShape& child) {
  return parent.ancestors.empty() || parent.IsUnder(child) ||
         child.shape.starts_with(parent.Start(parent.ancestors.front().shape_size));
}

// Greater for a collection that is nearer to the child, else less nested.
std::tuple<bool, size_t, ptrdiff_t> Nearness(const PathShape& parent, const PathShape& child) {
  const bool is_in_reach = IsInReach(parent, child);
  // A record of the child's own belongs to a general list, if there is one.
  const bool is_counted = is_in_reach && !parent.IsUnder(child);
  return {is_in_reach, is_counted ? SharedSegments(parent.collection(), child.shape) : 0,
          -DepthOf(parent)};
}

// What "/contacts", "/contacts/all" and "/contact/{id}" have in common.
std::string_view HomeOf(const Entity* entity) {
  std::string_view home = entity->path.collection();
  if (const size_t last = home.rfind('/'); last != 0 && ListHas(kListVerbs, home.substr(last + 1)))
    home = home.substr(0, last);
  return absl::StripSuffix(home, "s");
}

std::tuple<bool, bool, ptrdiff_t> Fitness(const Entity& entity) {
  return {entity.is_list, entity.path.own_parameter.empty(), -DepthOf(entity.path)};
}

// A list of the rows stands for them, else the path that picks one.
void AddTo(Namesakes& namesakes, const Entity& entity) {
  if (namesakes.size() > kMostNamesakes) return;
  const auto same = std::ranges::find(namesakes, HomeOf(&entity), HomeOf);
  if (same == namesakes.end()) {
    namesakes.push_back(&entity);
  } else if (Fitness(entity) > Fitness(**same)) {
    *same = &entity;
  }
}

// The caller's own "/account", or a list with a scope at its end, as "/projects/{owner}".
bool IsLastResort(const Entity& entity) {
  if (!entity.is_read || entity.key == nullptr || !entity.path.ancestors.empty()) return false;
  if (!HasSureKey(entity) && !entity.is_list) return false;
  if (entity.is_list) return entity.path.collection().ends_with('s');
  const KeyName key(entity.key->name);
  return key.is_id() && (key.stem.empty() || key.stem.From(0) == entity.path.noun);
}

bool IsPickedWithoutKey(const Entity& entity) {
  return entity.is_read && !entity.is_list && entity.key == nullptr &&
         entity.path.ancestors.empty() && KeyName(entity.path.own_parameter).is_id();
}

// The segment before the last: "agents" for /agents/me.
std::string_view OuterSegmentOf(const PathShape& path) {
  return LastSegmentOf(path.Start(path.collection().rfind('/')));
}

// The names that a collection takes from the segment before it: "kubernetescluster" for
// /kubernetes/clusters, and "linode" for /linode/instances.
std::vector<std::string> NamesWithOuterSegment(const PathShape& path) {
  const std::string_view segment = OuterSegmentOf(path);
  const std::string outer = NounOf(segment);
  if (outer.empty()) return {};
  std::vector<std::string> names = {outer + path.noun, Squeezed(segment) + path.noun};
  // But /orders/items are no orders.
  if (ListHas("instance item object", path.noun) && outer == Squeezed(segment))
    names.push_back(outer);
  return names;
}

// Whether a key or a parameter gives its records a second name, as "accountId" does for /clients.
// But "/tags/{label}" does not make every label a tag.
bool NamesRecords(const KeyName& key) {
  const std::string_view noun = key.stem.empty() ? "" : key.stem.From(0);
  return noun.size() > 1 && (key.is_id() || !(ListHas(kValueNouns, noun) || IsRoleWord(noun)));
}

// As /userProfiles is of the users.
bool IsViewOf(std::string_view noun, std::string_view kind) {
  return !kind.empty() && absl::ConsumePrefix(&noun, kind) &&
         (noun == "summary" || (noun == "profile" && ListHas(kPeopleWords, kind)));
}

const Namesakes* Find(const absl::flat_hash_map<std::string, Namesakes>& map,
                      std::string_view key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

}  // namespace

std::string NounOfClass(const Object& record) {
  const std::string_view name = (record.parts.empty() ? record : *record.parts.front()).component;
  const Words words = WordsOfClass(name.substr(name.rfind('.') + 1));
  size_t first = 0;
  while (first + 1 < words.size() && ListHas(kClassNoise, words[first])) ++first;
  return words.empty() ? "" : std::string(words.From(first));
}

bool IsTheCaller(const Entity& entity) {
  if (!entity.is_read || entity.key == nullptr || entity.is_list || !entity.path.parameters.empty())
    return false;
  if (ListHas("me self myself whoami currentuser userinfo", entity.path.noun)) return true;
  // An account may be a business's.
  const auto has = [&](std::string_view name) { return FindKeyField(*entity.record, name); };
  return ListHas("profile account", entity.path.noun) && DepthOf(entity.path) == 1 &&
         (has("firstname") || has("username") || has("login") || has("userid"));
}

bool HaveOneHome(const Entity& a, const Entity& b) {
  return a.subject == b.subject && HomeOf(&a) == HomeOf(&b);
}

bool OnlyLinksTo(const Entity& entity, std::string_view noun) {
  const Field* id = FindKeyField(*entity.record, absl::StrCat(noun, "id"));
  return id != nullptr && id != entity.key;
}

std::string NounOfCollection(const Entity& entity) {
  if (!entity.is_read || entity.key == nullptr) return "";
  const PathShape& path = entity.path;
  const bool picks_one = !path.own_parameter.empty();
  // Some documents give a list the schema of one record.
  const bool is_plural = path.collection().ends_with('s') ||
                         path.collection().ends_with("s.info") ||
                         path.collection().ends_with("s.get");
  if (!entity.is_list && !picks_one && !is_plural) return "";
  // Others give one record that of a list. Any parameter but its id is a filter.
  const std::string parameter = NounOf(path.own_parameter);
  if (entity.is_list && picks_one && parameter != "id" && parameter != path.noun + "id") return "";
  // And /payrolls/employees/{id} lists the payrolls of an employee.
  if (entity.is_list && picks_one && OnlyLinksTo(entity, path.noun)) return "";
  return entity.subject;
}

Collections::Collections(std::span<const Entity> entities, std::span<const Path> all_paths) {
  for (const Entity& entity : entities) {
    if (!entity.path.own_parameter.empty())
      picked_by_.try_emplace(entity.path.collection(), entity.path.own_parameter);
  }
  for (const Entity& entity : entities) {
    const std::string noun = NounOfCollection(entity), kind = NounOfClass(*entity.record);
    nouns_.insert(entity.path.noun);
    if (IsTheCaller(entity)) AddTo(callers_, entity);
    if (noun.empty()) {
      if (IsPickedWithoutKey(entity)) AddTo(keyless_[entity.path.noun], entity);
      if (IsLastResort(entity)) AddTo(last_resorts_[entity.path.noun], entity);
      continue;
    }
    AddTo(by_noun_[noun], entity);
    NoteSingular(entity);
    if (noun == entity.path.noun) {
      for (const std::string& name : NamesWithOuterSegment(entity.path))
        AddTo(by_alias_[name], entity);
    }
    if (entity.path.ancestors.empty() && !entity.record->component.empty())
      AddTo(by_record_[entity.record], entity);
    // The stargazers of a repository are users, but are not where users are kept.
    if (kind.ends_with(noun) || IsViewOf(noun, kind)) AddTo(by_kind_[kind], entity);
    if (const KeyName key(entity.key->name);
        entity.is_list && HasSureKey(entity) && key.is_id() && NamesRecords(key))
      AddTo(by_alias_[key.stem.From(0)], entity);
    if (const auto picked = picked_by_.find(entity.path.collection()); picked != picked_by_.end()) {
      if (const KeyName name(picked->second); NamesRecords(name))
        AddTo(by_alias_[name.stem.From(0)], entity);
    }
  }
  for (const Path& path : all_paths) NoteIfAbsent(PathShape(path.name));
  users_ = FindUsers();
  for (const auto* names : {&by_noun_, &by_kind_, &by_alias_, &last_resorts_}) {
    for (const auto& [name, namesakes] : *names)
      reversed_names_.emplace_back(name.rbegin(), name.rend());
  }
  std::ranges::sort(reversed_names_);
}

const Namesakes* Collections::FindUsers() const {
  if (const Namesakes* system_users = Find(by_noun_, "systemuser")) return system_users;
  for (const Entity* caller : callers_) {
    // What has "/agents/me" calls its users agents.
    if (const Namesakes* listed = Find(by_noun_, NounOf(OuterSegmentOf(caller->path))))
      return listed;
  }
  return callers_.empty() ? nullptr : &callers_;
}

bool Collections::HasNameEndingIn(std::string_view noun) const {
  const std::string reversed(noun.rbegin(), noun.rend());
  const auto next = std::ranges::upper_bound(reversed_names_, reversed);
  return next != reversed_names_.end() && next->starts_with(reversed);
}

void Collections::NoteSingular(const Entity& entity) {
  const Words words(LastSegmentOf(entity.path.collection()));
  if (words.size() < 2 || ListHas(kListVerbs, words.back())) return;
  // "/salesInvoices" lists what a "saleInvoiceId" picks.
  std::string singular;
  for (size_t i = 0; i < words.size(); ++i) singular += NounOf(words[i]);
  if (singular != entity.path.noun) AddTo(by_alias_[singular], entity);
}

const Namesakes* Collections::Called(std::string_view noun) const {
  if (noun.empty()) return nullptr;
  const Namesakes* found = Find(by_noun_, noun);
  for (const auto& [whole, brief] : kAbbreviations) {
    if (found == nullptr && (noun == whole || noun == brief))
      found = Find(by_noun_, noun == whole ? brief : whole);
  }
  if (found == nullptr) found = Find(by_kind_, noun);
  if (found == nullptr) found = Find(Knows(noun) ? last_resorts_ : by_alias_, noun);
  return found == nullptr && noun == "user" ? users_ : found;
}

const Namesakes* Collections::OfRecord(const Object& record) const {
  if (const Namesakes* of_kind = Find(by_kind_, NounOfClass(record))) return of_kind;
  const auto same = by_record_.find(&record);
  return same == by_record_.end() || same->second.size() > 1 ? nullptr : &same->second;
}

const Namesakes* Collections::Picked(std::string_view noun) const {
  const Namesakes* found = Find(keyless_, noun);
  return found != nullptr && found->size() == 1 ? found : nullptr;
}

const Namesakes* Collections::OfPeople() const {
  for (const std::string_view noun : {"user", "person", "staff", "employee"}) {
    if (const Namesakes* people = Find(by_noun_, noun)) return people;
  }
  const Namesakes* users = Called("user");
  if (users != nullptr && users != &callers_) return users;
  // The members of a list or a project are not all who work with the API.
  const auto is_everyone = [](const Entity* members) {
    const PathShape& path = members->path;
    return !OnlyLinksTo(*members, "user") &&
           (path.ancestors.empty() ||
            ListHas("organization organisation org workspace account team",
                    path.NounOf(path.ancestors.front())));
  };
  const Namesakes* members = Find(by_noun_, "member");
  return members != nullptr && std::ranges::any_of(*members, is_everyone) ? members : users;
}

// The least nested are kept.
void Collections::NoteIfAbsent(PathShape path) {
  const Namesakes* namesakes = Find(by_noun_, path.noun);
  const auto is_same = [&](const Entity* e) { return e->path.collection() == path.collection(); };
  if (namesakes == nullptr || std::ranges::any_of(*namesakes, is_same)) return;
  std::vector<PathShape>& absent = absent_[path.noun];
  const auto at = std::ranges::upper_bound(absent, DepthOf(path), {}, DepthOf);
  absent.insert(at, std::move(path));
  if (absent.size() > kMostNamesakes) absent.pop_back();
}

// One that is nested is taken for a part of one that is not.
bool Collections::IsNamesakeOfAbsent(const Entity& parent, const Entity& child) const {
  const auto absent = absent_.find(parent.path.noun);
  return absent != absent_.end() &&
         std::ranges::any_of(absent->second, [&](const PathShape& other) {
           return (other.ancestors.empty() || !parent.path.ancestors.empty()) &&
                  Nearness(other, child.path) >= Nearness(parent.path, child.path);
         });
}

const Entity* Collections::ParentOf(const Entity& child, const Namesakes& namesakes) const {
  if (namesakes.size() > kMostNamesakes) return nullptr;
  const auto rank = [&](const Entity* e) {
    return std::pair(Nearness(e->path, child.path), e->is_list);
  };
  const Entity* best = namesakes.size() == 1 ? namesakes[0] : std::ranges::max(namesakes, {}, rank);
  // Where "/meetings/{id}" picks any meeting, "/organizers/{id}/meetings" only shows some of them.
  for (const Entity* general : namesakes) {
    if (!IsScoped(general->path) && IsScoped(best->path) && general->is_list &&
        picked_by_.contains(general->path.collection()) &&
        !picked_by_.contains(best->path.collection()) && !best->path.IsUnder(child.path) &&
        Squeezed(general->key->name) == Squeezed(best->key->name)) {
      return general;
    }
  }
  // Of several under other parents, none is more likely than the rest.
  const bool is_in_reach = IsInReach(best->path, child.path);
  // Only an id is unique outside its own parent.
  if (const KeyName key(best->key->name); !is_in_reach && !key.is_id() && key.key_word != "key")
    return nullptr;
  const auto is_rival = [&](const Entity* e) {
    return e != best && (is_in_reach ? rank(e) == rank(best) && e->record != best->record
                                     : !e->path.shape.starts_with(best->path.collection()) &&
                                           !HaveOneOwner(e->path, best->path));
  };
  if (std::ranges::any_of(namesakes, is_rival) || IsNamesakeOfAbsent(*best, child)) return nullptr;
  return best;
}

const Entity* Collections::ParentOf(const Entity& child, const Namesakes& namesakes,
                                    absl::FunctionRef<bool(const Entity*)> fits) const {
  if (namesakes.size() > kMostNamesakes) return nullptr;
  Namesakes fitting;
  std::ranges::copy_if(namesakes, std::back_inserter(fitting), fits);
  return fitting.empty() ? nullptr : ParentOf(child, fitting);
}

}  // namespace apimeta::discovery
