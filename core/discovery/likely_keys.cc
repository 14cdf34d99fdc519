#include "core/discovery/likely_keys.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/spelling.h"
#include "core/discovery/key_name.h"
#include "core/discovery/resource_names.h"
#include "core/discovery/rule.h"
#include "core/model/field_index.h"
#include "core/resource/key_fields.h"
#include "core/resource/primary_key.h"
#include "core/resource/records.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

constexpr size_t kMostFieldsInWrapper = 4;
constexpr std::string_view kIdHolders = "metadata sys attributes properties body";
constexpr size_t kLongestLead = 60;

using Nouns = absl::flat_hash_set<std::string_view>;

bool IsSingleKey(const Field& field) {
  return field.type->kinds != kArray && KeyKindsOf(field) != 0;
}

bool IsId(const Field& field) { return IsSingleKey(field) && KeyName(field.name).is_id(); }

const Field* WrapperIn(const Entity& entity) {
  const Span<Field> fields = entity.record->fields;
  if (!entity.is_list || fields.size() > kMostFieldsInWrapper || std::ranges::any_of(fields, IsId))
    return nullptr;
  const auto wraps = [&](const Field& field) {
    if (field.type->object == nullptr || field.type->kinds != kObject) return false;
    const Words words = WordsOfClass(field.name);
    return fields.size() == 1 || NamesContent(field.name) || field.name == "node" ||
           (!words.empty() && entity.path.noun == words.From(0));
  };
  const auto wrapper = std::ranges::find_if(fields, wraps);
  return wrapper == fields.end() ? nullptr : &*wrapper;
}

bool SaysUnique(const Field& field) {
  return absl::StrContainsIgnoreCase(field.type->description.substr(0, kLongestLead), "unique");
}

// Chooses among the fields of one entity.
class KeyChooser {
 public:
  // `nouns` are those of all the API's paths. `is_picked` if one of them picks one of the rows.
  KeyChooser(Entity& entity, const Nouns& nouns, bool is_picked)
      : entity_(entity),
        record_(*entity.record),
        nouns_(nouns),
        is_picked_(is_picked),
        called_(Squeezed(absl::StrCat(entity.path.shape, entity.prefix, record_.component))) {
    for (const Field& field : record_.fields) {
      if (IsId(field) && !IsFromPath(field)) ids_.push_back(&field);
    }
  }

  void Choose() {
    if (Take(ResourceNameOf(entity_), "it is the record's resource name") ||
        Take(OwnKey(), "it is called 'key', and is not half of a key and value") ||
        Take(ObjectId(), "it is the id of the object, and there is no other id") ||
        Take(NamedId(), "it is an id, and is named after a word of the path or the class") ||
        Take(OfPerson(), "the records are people, and it is the id of a user")) {
      return;
    }
    if (!Take(NaturalKey(), "the records have no id of their own, and go by it")) TakeIdOfPart();
  }

 private:
  bool Take(const Field* key, std::string_view why) {
    if (key != nullptr) AddToPrimaryKey(entity_, *key, kLikelyKeyScore, why);
    return key != nullptr;
  }

  // Such as Kubernetes' `metadata.uid`. No reference leads to it, as it is no field of the record.
  void TakeIdOfPart() {
    if (!ids_.empty()) return;
    for (const Field& holder : record_.fields) {
      const Object* part = holder.type->kinds == kObject ? holder.type->object : nullptr;
      if (part == nullptr || !ListHas(kIdHolders, Squeezed(holder.name))) continue;
      for (const std::string_view name : {"id", "uid", "uuid"}) {
        const Field* id = FindKeyField(*part, name);
        if (id == nullptr) continue;
        entity_.primary_key = {absl::StrCat(entity_.prefix, holder.name, ".", id->name)};
        entity_.key_score = kLikelyKeyScore;
        entity_.key_evidence = "it is the only id, in a part of the record";
        return;
      }
    }
  }

  bool IsFromPath(const Field& field) const {
    return std::ranges::any_of(entity_.path.parameters, [&](std::string_view parameter) {
      return Squeezed(parameter) == Squeezed(field.name);
    });
  }

  const Field* OwnKey() const {
    const Field* key = entity_.is_list ? FindKeyField(record_, "key") : nullptr;
    return key == nullptr || IsFromPath(*key) || FindField(&record_, "value") ? nullptr : key;
  }

  const Field* ObjectId() const {
    return ids_.size() == 1 && ListHas("objectid entityid recordid kid", Squeezed(ids_[0]->name))
               ? ids_[0]
               : nullptr;
  }

  // The "apiMessageId" of /sms/scheduled, whose list is called "messages".
  const Field* NamedId() const {
    const auto named = std::ranges::find_if(ids_, [&](const Field* field) {
      const Words stem = KeyName(field->name).stem;
      return !stem.empty() && stem.back().size() > 2 &&
             !ListHas("parent source target original", stem[0]) && !IsOwners(stem.back()) &&
             !ListsPartsOf(entity_, stem.back()) && absl::StrContains(called_, stem.back()) &&
             (stem.From(0) == entity_.path.noun || !nouns_.contains(stem.From(0)) ||
              entity_.path.ancestors.empty());
    });
    return named == ids_.end() ? nullptr : *named;
  }

  bool IsOwners(std::string_view noun) const {
    return std::ranges::any_of(entity_.path.ancestors, [&](const PathShape::Ancestor& ancestor) {
      return entity_.path.NounOf(ancestor).ends_with(noun);
    });
  }

  const Field* OfPerson() const {
    const Words list(entity_.prefix);
    const bool has_people = ListHas(kPeopleWords, entity_.path.noun) ||
                            (!list.empty() && ListHas(kPeopleWords, NounOf(list.back())));
    return entity_.is_list && has_people ? FindKeyField(record_, "userid") : nullptr;
  }

  bool IsNameAndValue() const { return record_.fields.size() < 4 && FindField(&record_, "value"); }

  const Field* NaturalKey() const {
    const std::string& noun = entity_.path.noun;
    for (const std::string& name : {noun + "arn", std::string("arn"), noun + "name", noun}) {
      const Field* field = FindKeyField(record_, name);
      if (field != nullptr && (entity_.is_list ? !IsFromPath(*field) : name != noun) &&
          (name != noun || (KeyKindsOf(*field) == kString && entity_.path.parameters.empty())) &&
          !ListHas(kPeopleWords, noun))
        return field;
    }
    for (const std::string_view name : {"hash", "digest", "fingerprint", "serial", "accession"}) {
      const Field* field = FindKeyField(record_, name);
      if (field != nullptr && ids_.empty() && !(entity_.is_list && IsFromPath(*field)))
        return field;
    }
    for (const std::string_view name : {"identifier", "key", "number", "code", "name"}) {
      const Field* field = FindKeyField(record_, name);
      if (field == nullptr || (entity_.is_list && IsFromPath(*field))) continue;
      if (SaysUnique(*field)) return field;
      const bool is_bare_list = entity_.is_list && ids_.empty() && !ListHas(kPeopleWords, noun) &&
                                FindField(&record_, "message") == nullptr;
      if (name == "key" && entity_.is_list && ids_.empty()) return field;
      if (is_bare_list && name != "number" && (name != "name" || is_picked_ || IsNameAndValue()))
        return field;
    }
    return ids_.empty() ? FindKeyField(record_, "uri") : nullptr;
  }

  Entity& entity_;
  const Object& record_;
  const Nouns& nouns_;
  const bool is_picked_;
  // The path, the envelope and the class, run together.
  const std::string called_;
  // Its ids, except those that the path gives.
  std::vector<const Field*> ids_;
};

}  // namespace

void UnwrapRows(std::span<Entity> entities) {
  for (Entity& entity : entities) {
    const Field* wrapper = WrapperIn(entity);
    if (wrapper == nullptr) continue;
    entity.record = wrapper->type->object;
    absl::StrAppend(&entity.prefix, wrapper->name, ".");
  }
}

void AddLikelyKeys(std::span<Entity> entities) {
  Nouns nouns;
  absl::flat_hash_set<std::string_view> picked;
  for (const Entity& entity : entities) {
    nouns.insert(entity.path.noun);
    if (!entity.path.own_parameter.empty()) picked.insert(entity.path.collection());
  }
  for (Entity& entity : entities) {
    // A wide record would be searched again for each path that returns it.
    if (entity.primary_key.empty() && entity.is_read &&
        entity.record->fields.size() < 2 * FieldIndex::kWideObject) {
      KeyChooser(entity, nouns, picked.contains(entity.path.collection())).Choose();
    }
  }
}

}  // namespace apimeta::discovery
