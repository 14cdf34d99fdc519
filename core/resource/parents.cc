#include "core/resource/parents.h"

#include <algorithm>
#include <string>

#include "core/model/field_index.h"
#include "core/resource/key_fields.h"
#include "core/resource/words.h"

namespace apimeta {
namespace {

constexpr size_t kMostVersions = 8;

const Field* FindNameField(const Object& record) {
  for (const std::string_view name : {"slug", "login", "username", "name"}) {
    if (const Field* field = FindKeyField(record, name)) return field;
  }
  return nullptr;
}

const Field* KeyFor(const Entity& parent, std::string_view parameter) {
  if (const Field* key = FieldOfParameter(*parent.record, parent.path.noun, parameter)) return key;
  const std::string named = NounOf(parameter);
  if (named.ends_with("id") || named == "key") return parent.key;
  // "{index}" under /issues counts within the parent's own parent, as no id does.
  if (named == "index") return FindKeyField(*parent.record, "number");
  if (!parent.path.noun.starts_with(named)) return nullptr;
  // "{repo}" under /repos may be a name as well as an id.
  const bool is_number = parent.key != nullptr && KeyKindsOf(*parent.key) == kInteger;
  return is_number ? FindNameField(*parent.record) : parent.key;
}

}  // namespace

std::vector<const Field*> WayToKey(const Entity& parent, const Field& parameter) {
  const bool names_it = NounOf(parameter.name) == parent.path.noun;
  if (names_it && parameter.type->kinds == kInteger && parent.key != nullptr) return {parent.key};
  if (const Field* key = KeyFor(parent, parameter.name)) return {key};
  // Kubernetes and its like keep a record's name apart from its data.
  const Field* metadata = FindField(parent.record, "metadata");
  const Field* name = metadata == nullptr ? nullptr : FindField(metadata->type->object, "name");
  if (name != nullptr && (names_it || parameter.name == "name")) return {metadata, name};
  const Field* own_name = names_it ? FindNameField(*parent.record) : nullptr;
  return own_name == nullptr ? std::vector<const Field*>() : std::vector{own_name};
}

Parents::Parents(std::span<const Entity> entities) {
  for (const Entity& entity : entities) {
    if (!entity.is_read || !entity.noun.empty()) continue;
    std::vector<const Entity*>& versions = by_shape_[entity.path.shape];
    if (versions.size() < kMostVersions) versions.push_back(&entity);
  }
}

const Entity* Parents::At(std::string_view shape, const Entity& child) const {
  const auto found = by_shape_.find(shape);
  if (found == by_shape_.end()) return nullptr;
  const std::string_view own = child.paths.front()->name;
  return std::ranges::max(found->second, {}, [&](const Entity* version) {
    return std::ranges::mismatch(own, version->paths.front()->name).in1 - own.begin();
  });
}

const Entity* Parents::PickedBy(const Entity& child, size_t parameter) const {
  const auto ancestor =
      std::ranges::find(child.path.ancestors, parameter, &PathShape::Ancestor::parameter);
  if (ancestor == child.path.ancestors.end()) return nullptr;
  const Entity* picked = At(child.path.Start(ancestor->shape_size), child);
  return picked != nullptr && !picked->is_list ? picked : nullptr;
}

bool Parents::HasSameRecords(const Entity& child, const PathShape::Ancestor& ancestor) const {
  for (const size_t size : {ancestor.collection_size, ancestor.shape_size}) {
    const Entity* parent = At(child.path.Start(size), child);
    if (parent != nullptr && parent->record == child.record) return true;
  }
  return NounOf(child.record->component) == child.path.NounOf(ancestor);
}

std::optional<Parent> Parents::Of(const Entity& child) const {
  for (const PathShape::Ancestor& ancestor : child.path.ancestors) {
    for (const bool is_list : {true, false}) {
      const Entity* parent =
          At(child.path.Start(is_list ? ancestor.collection_size : ancestor.shape_size), child);
      if (parent == nullptr || parent->is_list != is_list) continue;
      if (const Field* key = KeyFor(*parent, child.path.parameters[ancestor.parameter]))
        return Parent{parent, key, ancestor.parameter};
    }
  }
  return std::nullopt;
}

}  // namespace apimeta
