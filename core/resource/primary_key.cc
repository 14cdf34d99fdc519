#include "core/resource/primary_key.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/spelling.h"
#include "core/resource/key_fields.h"
#include "core/resource/words.h"

namespace apimeta {
namespace {

// What its path, its envelope and its class call the records, each also without the words that
// only qualify it: "/upcomingMeetings" gives "upcomingmeeting" and "meeting".
std::vector<std::string> NounsOf(const Entity& entity) {
  const auto last_of = [](std::string_view text, char separator) {
    return text.substr(text.rfind(separator) + 1);
  };
  std::vector<std::string> nouns;
  for (const std::string_view name :
       {last_of(entity.path.collection(), '/'), last_of(absl::StripSuffix(entity.prefix, "."), '.'),
        last_of(entity.record->component, '.')}) {
    Words words = WordsOfClass(name);
    for (size_t first = 0; first < words.size(); ++first) nouns.emplace_back(words.From(first));
  }
  return nouns;
}

// Whether a parameter before the records' own is called so. All the records then have one value.
bool IsParents(const Field& field, const PathShape& path) {
  const bool has_own = !path.own_parameter.empty();
  return std::any_of(path.parameters.begin(), path.parameters.end() - (has_own ? 1 : 0),
                     [&](std::string_view name) { return Squeezed(name) == Squeezed(field.name); });
}

// `parameter` picks one of its rows, in its own path or in one that extends it.
void FindPrimaryKey(Entity& entity, std::string_view parameter) {
  const Object& record = *entity.record;
  const auto choose = [&](const Field* field, double score, std::string_view why) {
    if (field == nullptr) return false;
    entity.key = field;
    entity.primary_key.push_back(absl::StrCat(entity.prefix, field->name));
    entity.key_score = score;
    entity.key_evidence = why;
    return true;
  };
  if (choose(FindKeyField(record, "id"), 0.9, "it is called 'id'")) return;
  if (choose(FindKeyField(record, "pk"), 0.9, "it is called 'pk'")) return;
  for (const std::string& noun : {entity.path.noun, NounOf(record.component)}) {
    if (choose(FindKeyField(record, noun + "id"), 0.8, "it is the id of what the records are"))
      return;
  }
  if (!parameter.empty() && choose(FieldOfParameter(record, entity.path.noun, parameter), 0.7,
                                   "a path picks one record by it")) {
    return;
  }
  for (const std::string_view name : {"uuid", "guid", "uid", "sid", "gid", "sha"}) {
    if (choose(FindKeyField(record, name), 0.6, "it is named like a unique id")) return;
  }
  const std::vector<std::string> nouns = NounsOf(entity);
  for (const std::string_view ending : {"id", "uuid", "guid", "key", "number", "code"}) {
    for (const std::string& noun : nouns) {
      const Field* field = FindKeyField(record, absl::StrCat(noun, ending));
      if (field != nullptr && !(entity.is_list && IsParents(*field, entity.path)) &&
          choose(field, 0.6, "it is named after what the records are")) {
        return;
      }
    }
  }
  choose(FindKeyField(record, "slug"), 0.5, "a slug is unique among its kind");
}

}  // namespace

void FindPrimaryKeys(std::span<Entity> entities) {
  absl::flat_hash_map<std::string_view, std::string_view> row_parameters;
  for (Entity& entity : entities) {
    PathShape& path = entity.path;
    if (!entity.noun.empty()) path.noun = NounOf(entity.noun);
    if (!path.own_parameter.empty())
      row_parameters.try_emplace(path.collection(), path.own_parameter);
  }
  for (Entity& entity : entities) {
    const auto row = row_parameters.find(entity.path.collection());
    // A list under a parameter is not picked by it, but filtered.
    const bool is_picked = row != row_parameters.end() &&
                           entity.is_list == entity.path.own_parameter.empty() &&
                           entity.noun.empty();
    FindPrimaryKey(entity, is_picked ? row->second : "");
  }
}

}  // namespace apimeta
