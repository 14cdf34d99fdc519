#include "core/discovery/path_references.h"

#include <algorithm>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/placeholders.h"
#include "core/discovery/join.h"
#include "core/discovery/key_name.h"
#include "core/discovery/resource_names.h"
#include "core/resource/key_fields.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

// A name or a number is unique only among the records under the earlier parameters.
void AddScope(const PathShape& child, const PathShape& parent, size_t count, Reference& reference) {
  for (size_t i = std::min(count, parent.parameters.size()); i-- > 0;) {
    reference.from_fields.insert(reference.from_fields.begin(), Braced(child.parameters[i]));
    reference.to_fields.insert(reference.to_fields.begin(), Braced(parent.parameters[i]));
  }
}

}  // namespace

std::string ChildField(const Entity& child, const std::string& parent_noun,
                       std::string_view parameter, const Field& key) {
  const std::string named = KeyName(parameter).stem.empty() ? "" : NounOf(parameter);
  for (const std::string& name : {parent_noun + NounOf(key.name), named, parent_noun}) {
    const Field* field = FindKeyField(*child.record, name);
    if (field != nullptr && field != &key &&
        (field != child.key || name.starts_with(parent_noun)) &&
        (KeyKindsOf(*field) & KeyKindsOf(key)))
      return absl::StrCat(child.prefix, field->name);
  }
  return Braced(parameter);
}

void PathReferences::Follow(const Entity& child) {
  if (FollowToHidden(child)) return;
  const std::optional<Parent> outer = parents_.Of(child);
  const bool skips_own = outer && !child.path.own_parameter.empty();
  const size_t first = outer ? outer->parameter + 1 : 0;
  for (size_t i = child.path.parameters.size() - (skips_own ? 1 : 0); i-- > first;) {
    if (FollowToNamed(child, i) || FollowToKeyless(child, i)) return;
  }
  if (outer) AddNesting(child, *outer);
}

void PathReferences::AddNesting(const Entity& child, const Parent& parent) {
  const auto& [entity, key, parameter] = parent;
  // "/orders/{id}/full" is the order itself.
  if (!child.is_list && child.record == entity->record) return;
  Reference* added = found_.Add(
      child, *entity, ChildField(child, entity->path.noun, child.path.parameters[parameter], *key),
      *key, {0.85, "its path is nested in that of the parent"});
  if (added != nullptr && !absl::EndsWithIgnoreCase(key->name, "id"))
    AddScope(child.path, entity->path, parameter, *added);
}

bool PathReferences::FollowToHidden(const Entity& child) {
  const Namesakes* namesakes = collections_.Called(NounOfHiddenParent(child));
  const Entity* parent = namesakes == nullptr ? nullptr : collections_.ParentOf(child, *namesakes);
  const Field* name = parent == nullptr ? nullptr : ResourceNameOf(*parent);
  if (name == nullptr) return false;
  found_.Add(child, *parent, Braced(child.path.parameters.front()), *name,
             {0.8, "the parameter of its path is the parent's resource name"});
  return true;
}

// The parent may be listed elsewhere than the path's start: "{storeId}" in /catalogs/{storeId}/x.
bool PathReferences::FollowToNamed(const Entity& child, size_t index) {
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
  const Entity* parent = collections_.ParentOf(child, *lead->namesakes);
  if (parent == nullptr || parent->record == child.record ||
      parent->path.collection() == path.collection())
    return false;
  // What is under "/{realm}" is no list of realms.
  if (parent->path.own_parameter != parameter &&
      std::ranges::count(parent->path.parameters, parameter))
    return false;
  // The parameter that picks one record is its key, unless the record is only about that.
  const bool picks_it = !child.is_list && parameter == path.own_parameter;
  if (picks_it && lead->key_word.empty()) return false;
  if ((picks_it || parent->path.noun == path.noun) && AreAlike(*child.record, *parent->record))
    return false;
  const Field* key = FieldOfParameter(*parent->record, parent->path.noun, parameter);
  if (key == nullptr) key = parent->key;
  found_.Add(child, *parent, ChildField(child, parent->path.noun, parameter, *key), *key,
             {0.7, "a parameter of its path is named after the parent"});
  return true;
}

// A parent that does not return its key is still picked by the same parameters.
bool PathReferences::FollowToKeyless(const Entity& child, size_t index) {
  const Entity* parent = parents_.PickedBy(child, index);
  if (parent == nullptr || parent->record == child.record) return false;
  const std::string_view own = parent->path.own_parameter;
  const Field* id = FindKeyField(*child.record, parent->path.noun + "id");
  const std::string from = id != nullptr && KeyName(own).is_id()
                               ? absl::StrCat(child.prefix, id->name)
                               : Braced(child.path.parameters[index]);
  Reference* added = found_.Add(child, *parent, from, Braced(own),
                                {0.7, "its path is nested in that of a parent without that field"});
  if (added != nullptr && !KeyName(own).is_id()) AddScope(child.path, parent->path, index, *added);
  return true;
}

}  // namespace apimeta::discovery
