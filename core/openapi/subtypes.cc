#include "core/openapi/subtypes.h"

#include <cstddef>

#include "core/base/work.h"

namespace apimeta {
namespace {

// That of Swagger 2.0 is a string. It may also stand in an inline part of the schema's allOf.
const Value* DiscriminatorOf(const Value& schema) {
  if (const Value* own = schema.Find("discriminator")) return own;
  if (const Value* parts = schema.Find("allOf")) {
    for (const Value& part : *parts) {
      if (const Value* inner = part.Find("discriminator")) return inner;
    }
  }
  return nullptr;
}

bool ListsAlternatives(const Value& schema) { return schema.Find("oneOf") || schema.Find("anyOf"); }

}  // namespace

void Subtypes::IndexChildren(Place components, std::vector<const Value*>& bases) {
  for (const Value& component : *components.value) {
    const std::optional<Place> child = references_.Peek(components.At(component));
    const Value* parents = child ? child->value->Find("allOf") : nullptr;
    if (parents == nullptr) continue;
    for (const Value& member : *parents) {
      const std::optional<Place> parent =
          ReferenceIn(member) ? references_.Peek(child->At(member)) : std::nullopt;
      if (!parent) continue;
      std::vector<Place>& children = children_[parent->value];
      if (children.empty() && DiscriminatorOf(*parent->value) && !ListsAlternatives(*parent->value))
        bases.push_back(parent->value);
      children.push_back(*child);
    }
  }
}

Subtypes::Subtypes(Place components, References& references)
    : components_(components), references_(references) {
  std::vector<const Value*> bases;
  if (components.value != nullptr) IndexChildren(components, bases);
  for (const Document* document : references.documents().InOrder()) {
    const Value* inner = document->root().Find("components");
    const Value* map = inner ? inner->Find("schemas") : document->root().Find("definitions");
    if (map != nullptr && map != components.value) IndexChildren({document, map}, bases);
  }
  for (size_t i = 0; i < bases.size(); ++i) {
    const auto children = children_.find(bases[i]);
    if (children == children_.end()) continue;
    for (const Place child : children->second) {
      CountSteps();
      if (inheriting_.insert(child.value).second) bases.push_back(child.value);
    }
  }
}

bool Subtypes::MayHave(const Value& schema) const {
  const Value* discriminator = DiscriminatorOf(schema);
  if (discriminator && (discriminator->Find("mapping") || discriminator->Find("defaultMapping")))
    return true;
  return (discriminator != nullptr || Inherits(schema)) && children_.contains(&schema) &&
         !ListsAlternatives(schema);
}

std::optional<Place> Subtypes::Target(Place name_or_reference) {
  if (!name_or_reference.value->is_string()) return std::nullopt;
  const std::string_view text = name_or_reference.value->text();
  std::optional<Place> target;
  if (components_.value != nullptr && text.find_first_of("/#") == std::string_view::npos) {
    if (by_name_.empty()) {
      for (const Value& component : *components_.value) by_name_[component.key()] = &component;
    }
    if (const auto named = by_name_.find(text); named != by_name_.end())
      target = components_.At(*named->second);
  }
  if (!target) target = references_.FollowMapping(name_or_reference);
  const Value* further = target ? ReferenceIn(*target->value) : nullptr;
  return further == nullptr ? target : references_.FollowMapping(target->At(*further));
}

void Subtypes::AppendMapped(Place schema, std::vector<Place>& found) {
  const Value* discriminator = DiscriminatorOf(*schema.value);
  if (discriminator == nullptr) return;
  absl::flat_hash_set<const Value*> listed;
  for (const std::string_view keyword : {"oneOf", "anyOf"}) {
    const Value* list = schema.value->Find(keyword);
    if (list == nullptr) continue;
    for (const Value& member : *list) {
      if (const std::optional<Place> target = references_.Peek(schema.At(member)))
        listed.insert(target->value);
    }
  }
  const auto add = [&](const Value& entry) {
    const std::optional<Place> target = Target(schema.At(entry));
    if (target && !listed.contains(target->value)) found.push_back(*target);
  };
  if (const Value* mapping = discriminator->Find("mapping")) {
    for (const Value& entry : *mapping) add(entry);
  }
  if (const Value* fallback = discriminator->Find("defaultMapping")) add(*fallback);
}

std::vector<Subtypes::Mapped> Subtypes::MappingOf(Place schema) {
  std::vector<Mapped> mapped;
  const Value* mapping = DiscriminatorOf(*schema.value)->Find("mapping");
  if (mapping == nullptr) return mapped;
  for (const Value& entry : *mapping) {
    if (const std::optional<Place> target = Target(schema.At(entry)))
      mapped.emplace_back(entry.key(), target->value);
  }
  return mapped;
}

std::vector<Place> Subtypes::Of(Place schema) {
  std::vector<Place> all = {schema}, next;
  absl::flat_hash_set<const Value*> seen = {schema.value};
  for (size_t i = 0; i < all.size() && all.size() <= kMostSubtypes + 1; ++i) {
    if (!MayHave(*all[i].value)) continue;
    next.clear();
    AppendMapped(all[i], next);
    if (const auto children = children_.find(all[i].value);
        children != children_.end() && !ListsAlternatives(*all[i].value)) {
      next.insert(next.end(), children->second.begin(), children->second.end());
    }
    CountSteps(next.size());
    for (const Place subtype : next) {
      if (seen.insert(subtype.value).second) all.push_back(subtype);
    }
  }
  all.erase(all.begin());
  return all;
}

}  // namespace apimeta
