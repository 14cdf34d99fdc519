#include "core/resource/primary_key.h"

#include <algorithm>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/base/spelling.h"
#include "core/base/uri.h"
#include "core/model/field_index.h"
#include "core/resource/key_fields.h"
#include "core/resource/records.h"
#include "core/resource/words.h"

namespace apimeta {
namespace {

using Parameters = std::span<const std::string_view>;

constexpr Names kUniqueIdNames = {"uuid", "guid", "uid", "sid", "gid", "oid", "sha"};

// An order has many of the first kind. It may have many of the others, or they are the order
// itself.
constexpr std::string_view kLineWords = "item line entry";
constexpr std::string_view kPartWords = "item line entry detail attribute property";
constexpr std::string_view kEventWords = "result response record update request";

// Whether `name`, whose words are run together, has `noun` and then one of `words`.
bool HasAfter(std::string_view name, std::string_view noun, std::string_view words) {
  for (const std::string_view word : absl::StrSplit(words, ' ')) {
    if (absl::StrContains(name, absl::StrCat(noun, word))) return true;
  }
  return false;
}

// If so, the id of a `noun` is too doubtful a key to merge rows by.
bool MayListPartsOf(const Entity& entity, std::string_view noun) {
  return entity.is_list &&
         (ListsPartsOf(entity, noun) || HasAfter(entity.subject, noun, kPartWords) ||
          HasAfter(entity.subject, noun, kEventWords) ||
          HasAfter(Squeezed(entity.record->component), noun, kPartWords));
}

// What its path, its envelope and its class call the records, each also without the words that
// only qualify it: "/upcomingMeetings" gives "upcomingmeeting" and "meeting".
std::vector<std::string> NounsOf(const Entity& entity) {
  const auto last_name = [](std::string_view dotted) {
    return dotted.substr(dotted.rfind('.') + 1);
  };
  std::vector<std::string> nouns;
  for (const std::string_view name :
       {entity.noun.empty() ? LastSegmentOf(entity.path.collection()) : entity.noun,
        last_name(absl::StripSuffix(entity.prefix, ".")), last_name(entity.record->component)}) {
    const Words words = WordsOfClass(name);
    // An "OrganizerByGroup" is no group.
    if (words.size() > 2 && ListHas("by for of in with", words[words.size() - 2])) continue;
    for (size_t first = 0; first < words.size(); ++first) nouns.emplace_back(words.From(first));
  }
  std::erase_if(nouns, [&](const std::string& noun) { return MayListPartsOf(entity, noun); });
  return nouns;
}

// Whether a parameter before the records' own is called so. All the records then have one value.
bool IsParents(const Field& field, const PathShape& path) {
  const bool has_own = !path.own_parameter.empty();
  return std::any_of(path.parameters.begin(), path.parameters.end() - (has_own ? 1 : 0),
                     [&](std::string_view name) { return Squeezed(name) == Squeezed(field.name); });
}

// Takes the fields for all the parameters, or none: a part of a key is not unique.
bool TakeKeyOfParameters(Entity& entity, Parameters parameters) {
  std::vector<const Field*> fields;
  for (const std::string_view parameter : parameters) {
    const Field* field = FieldOfParameter(*entity.record, entity.path.noun, parameter);
    if (field == nullptr || std::ranges::count(fields, field) > 0) return false;
    fields.push_back(field);
  }
  for (const Field* field : fields)
    AddToPrimaryKey(entity, *field, 0.7, "a path picks one record by it");
  return !fields.empty();
}

// `parameters` pick one of its rows, in its own path or in one that extends it.
void FindPrimaryKey(Entity& entity, Parameters parameters) {
  const Object& record = *entity.record;
  const auto choose = [&](const Field* field, double score, std::string_view why) {
    if (field != nullptr) AddToPrimaryKey(entity, *field, score, why);
    return field != nullptr;
  };
  if (choose(FindKeyField(record, "id"), 0.9, "it is called 'id'")) return;
  if (choose(FindKeyField(record, "pk"), 0.9, "it is called 'pk'")) return;
  for (const std::string& noun : {entity.path.noun, NounOf(record.component)}) {
    if (choose(FindKeyField(record, noun + "id"), 0.8, "it is the id of what the records are"))
      return;
  }
  if (TakeKeyOfParameters(entity, parameters)) return;
  for (const std::string_view name : kUniqueIdNames) {
    if (choose(FindKeyField(record, name), 0.6, "it is named like a unique id")) return;
  }
  const std::vector<std::string> nouns = NounsOf(entity);
  const auto choose_named = [&](Names endings) {
    for (const std::string_view ending : endings) {
      for (const std::string& noun : nouns) {
        const Field* field = FindKeyField(record, absl::StrCat(noun, ending));
        if (field != nullptr && !(entity.is_list && IsParents(*field, entity.path)))
          return choose(field, 0.6, "it is named after what the records are");
      }
    }
    return false;
  };
  if (choose_named({"id", "uuid", "guid", "identifier", "key"})) return;
  const Field* searched = FindKeyField(record, entity.subject + "id");
  if (searched != nullptr && !IsParents(*searched, entity.path) &&
      !MayListPartsOf(entity, entity.subject)) {
    choose(searched, 0.6, "it is the id of what the path lists");
    return;
  }
  // A number or a code may start again in each season or shop. Beside a "key" it is not the key.
  if (FindKeyField(record, "key") == nullptr && choose_named({"number", "code"})) return;
  const Field& first = record.fields.front();
  if (!entity.path.noun.empty() && Squeezed(first.name).ends_with(entity.path.noun + "id") &&
      !IsParents(first, entity.path) &&
      choose(FindKeyField(record, Squeezed(first.name)), 0.6,
             "it comes first, and is named after what the records are")) {
    return;
  }
  if (choose(FindKeyField(record, "slug"), 0.5, "a slug is unique among its kind")) return;
  if (entity.path.noun == "user") {
    for (const std::string_view name : {"username", "login"}) {
      if (choose(FindKeyField(record, name), 0.5, "it is what a user logs in as")) return;
    }
  }
  if (entity.is_list && entity.path.parameters.empty() && entity.path.collection().ends_with('s') &&
      choose(FindKeyField(record, entity.path.noun), 0.5, "it is called what the records are")) {
    return;
  }
  // An error has a code too, and a record with other ids may have any code.
  const auto is_against = [](const Field& field) {
    const Words words(field.name);
    return !words.empty() && ListHas("message error id date time timestamp", words.back());
  };
  const Field* code =
      entity.is_list && entity.path.parameters.empty() ? FindKeyField(record, "code") : nullptr;
  if (code != nullptr && record.fields.size() < FieldIndex::kWideObject &&
      std::ranges::none_of(record.fields, is_against))
    choose(code, 0.5, "it is the code of an entry in a list");
}

bool ReturnsOneRecord(const Path& path) {
  const Operation* get = path.FindGet();
  if (get == nullptr) return false;
  const auto response = std::ranges::find_if(
      get->responses, [](const Response& each) { return each.body.type != nullptr; });
  return response != get->responses.end() && !FindRecords(path, *get, *response).is_list;
}

// A list and its item, as /volumes and /volumes/{name}, may be one entity.
void FindKeyByOwnItem(Entity& list) {
  for (const Path* path : list.paths | std::views::drop(1)) {
    const PathShape item(path->name);
    if (item.own_parameter.empty() || item.collection() != list.path.collection()) continue;
    const Field* key = FieldOfParameter(*list.record, list.path.noun, item.own_parameter);
    if (key == nullptr || IsParents(*key, list.path) || !ReturnsOneRecord(*path)) continue;
    if (TakeKeyOfParameters(list, item.own_parameters())) return;
  }
}

}  // namespace

bool IsOwnId(std::string_view name) {
  const std::string word = Squeezed(name);
  return word == "id" || word == "pk" || std::ranges::count(kUniqueIdNames, word) > 0;
}

bool ListsPartsOf(const Entity& entity, std::string_view noun) {
  const bool is_under = ListHas(kLineWords, entity.subject) && entity.subject != noun &&
                        absl::StrContainsIgnoreCase(entity.path.shape, noun);
  return entity.is_list && (is_under || HasAfter(entity.subject, noun, kLineWords));
}

void AddToPrimaryKey(Entity& entity, const Field& key, double score, std::string_view why) {
  entity.key = entity.primary_key.empty() ? &key : nullptr;
  entity.primary_key.push_back(absl::StrCat(entity.prefix, key.name));
  entity.key_score = score;
  entity.key_evidence = why;
}

void FindPrimaryKeys(std::span<Entity> entities) {
  absl::flat_hash_map<std::string_view, Parameters> row_parameters;
  for (Entity& entity : entities) {
    PathShape& path = entity.path;
    if (!entity.noun.empty()) path.noun = NounOf(entity.noun);
    entity.subject = entity.noun.empty() ? path.Subject() : path.noun;
    if (!path.own_parameter.empty())
      row_parameters.try_emplace(path.collection(), path.own_parameters());
  }
  for (Entity& entity : entities) {
    const auto row = row_parameters.find(entity.path.collection());
    // A list under a parameter is not picked by it, but filtered.
    const bool is_picked = row != row_parameters.end() &&
                           entity.is_list == entity.path.own_parameter.empty() &&
                           entity.noun.empty();
    // /users/{id} and /users/{name} have one shape, and each its own key.
    const bool has_own = !entity.is_list && entity.path.parameters.size() == 1;
    Parameters parameters;
    if (is_picked) parameters = has_own ? entity.path.own_parameters() : row->second;
    FindPrimaryKey(entity, parameters);
    if (entity.primary_key.empty() && entity.is_list && entity.noun.empty() &&
        entity.path.own_parameter.empty())
      FindKeyByOwnItem(entity);
  }
  // The results of a search are the records of some collection.
  absl::flat_hash_map<const Object*, const Field*> known;
  for (const Entity& entity : entities) {
    if (entity.key != nullptr && entity.is_list) known.try_emplace(entity.record, entity.key);
  }
  for (Entity& entity : entities) {
    const Field* key = entity.primary_key.empty() ? known[entity.record] : nullptr;
    if (key == nullptr || !absl::EndsWithIgnoreCase(key->name, "id") ||
        IsParents(*key, entity.path))
      continue;
    AddToPrimaryKey(entity, *key, 0.6, "it is the key of the same records under another path");
  }
}

}  // namespace apimeta
