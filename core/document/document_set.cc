#include "core/document/document_set.h"

#include <algorithm>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/base/json_pointer.h"
#include "core/base/uri.h"
#include "core/base/work.h"
#include "core/document/keyword_path.h"
#include "core/document/parse.h"

namespace apimeta {
namespace {

// Objects with more members than this get a hash index when a pointer first enters them.
constexpr size_t kMostKeysToScan = 16;
constexpr int kMaxDetours = 4;

Referent Broken(std::string why) { return {Referent::Outcome::kBroken, {}, std::move(why)}; }

Referent Nowhere(Place last) {
  return Broken(absl::StrCat("points at nothing in ", Describe(*last.document)));
}

}  // namespace

DocumentSet::DocumentSet(std::unique_ptr<Document> main, Identifiers identifiers)
    : identifiers_(identifiers) {
  const std::string uri = main->uri;
  Add(uri, std::move(main));
}

std::vector<const Document*> DocumentSet::InOrder() const {
  std::vector<const Document*> ordered;
  ordered.reserve(documents_.size());
  for (const auto& document : documents_) ordered.push_back(document.get());
  std::ranges::sort(ordered.begin() + 1, ordered.end(), {}, &Document::name);
  return ordered;
}

void DocumentSet::AliasMain(std::string_view uri) { by_uri_.try_emplace(uri, &main()); }

void DocumentSet::Add(std::string_view uri, std::unique_ptr<Document> document) {
  const auto [entry, is_new] = by_uri_.try_emplace(document->uri, document.get());
  const Document* known = entry->second;
  by_uri_.try_emplace(uri, known);
  if (!is_new) return;
  documents_.push_back(std::move(document));
  IndexIdentifiers(*known);
}

void DocumentSet::IndexIdentifiers(const Document& document) {
  const Place root = {&document, &document.root()};
  if (const Value* self =
          identifiers_ == Identifiers::kIdAndSelf ? root.value->Find("$self") : nullptr) {
    if (const std::optional<std::string> uri = ResolveUri(document.uri, self->text())) {
      ids_[root.value] = *uri;
      by_id_.try_emplace(*uri, root);
      self_named_.insert(root.value);
    }
  }
  std::vector<const Value*> identifiers;
  for (const uint32_t index : document.identifiers) {
    if (!IsData(document.values[index])) identifiers.push_back(&document.values[index]);
  }
  // A schema's `$id` is the base for all inside it, even for what is written before it.
  std::ranges::stable_sort(identifiers, {}, [](const Value* identifier) {
    return std::pair(identifier->parent(), identifier->key() != "$id");
  });
  for (const Value* identifier : identifiers) {
    const Place schema = root.At(*identifier->parent());
    const std::string_view text = identifier->text();
    if (identifier->key() != "$id" || text.starts_with('#')) {
      anchors_.try_emplace({ScopeOf(schema).value, text.substr(text.starts_with('#') ? 1 : 0)},
                           schema.value);
      continue;
    }
    const std::optional<std::string> id = ResolveUri(BaseOf(ScopeOf(schema)), text);
    if (identifiers_ == Identifiers::kNone || !id) continue;
    ids_[schema.value] = *id;
    Place& holder = by_id_.try_emplace(*id, schema).first->second;
    if (holder.document != &main() && document.uri < holder.document->uri) holder = schema;
    found_.clear();
  }
}

Place DocumentSet::ScopeOf(Place place) const {
  if (place.document->identifiers.empty()) return place.At(place.document->root());
  const Value* scope = place.value;
  while (scope->parent() != nullptr && !ids_.contains(scope)) scope = scope->parent();
  return place.At(*scope);
}

std::string_view DocumentSet::BaseOf(Place scope) const {
  const auto id = ids_.find(scope.value);
  return id == ids_.end() ? scope.document->uri : id->second;
}

// A `$self` names where a file is published. Its neighbours are still looked for beside the file.
std::optional<std::string> DocumentSet::UriOf(Place scope, std::string_view reference) const {
  std::optional<std::string> uri = ResolveUri(BaseOf(scope), reference);
  if (!uri || !self_named_.contains(scope.value) || IsHttpUri(scope.document->uri) ||
      by_id_.contains(*uri) || expected_.contains(*uri)) {
    return uri;
  }
  return ResolveUri(scope.document->uri, reference);
}

Referent DocumentSet::Resolve(Place reference) {
  CountText(reference.value->text());
  const Place scope = ScopeOf(reference);
  const std::pair key(scope.value, reference.value->text());
  if (const auto known = found_.find(key); known != found_.end()) return {.target = known->second};
  Referent referent = ResolveInScope(scope, key.second);
  if (referent.outcome == Referent::Outcome::kFound) found_[key] = referent.target;
  return referent;
}

Referent DocumentSet::ResolveInScope(Place scope, std::string_view reference) {
  const size_t hash = std::min(reference.find('#'), reference.size());
  if (reference.empty()) return Broken("is empty");
  if (hash > 0) {
    std::optional<std::string> uri = UriOf(scope, reference);
    if (!uri) return Broken("is not a URI");
    if (const auto schema = by_id_.find(*uri); schema != by_id_.end()) {
      scope = schema->second;
    } else if (IsHttpUri(scope.document->uri) && uri->starts_with("file:")) {
      return Broken("names a file, which a document from a URL may not");
    } else if (const auto document = by_uri_.find(*uri); document != by_uri_.end()) {
      scope = {document->second, &document->second->root()};
    } else {
      return {Referent::Outcome::kAbsent, {}, *std::move(uri)};
    }
  }
  const std::string fragment =
      PercentDecode(reference.substr(std::min(hash + 1, reference.size())));
  Referent referent = FindFragment(scope, fragment);
  // Authors who give a component an `$id` still write "#/components/..." inside it.
  if (referent.outcome == Referent::Outcome::kBroken && hash == 0 && scope.value->parent()) {
    return FindFragment(scope.At(scope.document->root()), fragment);
  }
  return referent;
}

Referent DocumentSet::FindFragment(Place scope, std::string_view fragment) {
  if (fragment.empty()) return {.target = scope};
  if (!fragment.starts_with('/')) {
    const auto anchor = anchors_.find(std::pair(scope.value, fragment));
    return anchor == anchors_.end() ? Nowhere(scope)
                                    : Referent{.target = scope.At(*anchor->second)};
  }
  Place at = scope;
  for (std::string_view step : absl::StrSplit(fragment.substr(1), '/')) {
    std::string unescaped;
    if (absl::StrContains(step, '~')) step = unescaped = UnescapePointerStep(step);
    const Value* child = FindChild(*at.value, step);
    // A pointer may lead through a `$ref`, as with `schemas: {$ref: schemas/index.yaml}`.
    if (const Value* reference = child ? nullptr : FindChild(*at.value, "$ref");
        reference != nullptr && detours_ < kMaxDetours) {
      ++detours_;
      Referent detour = Resolve(at.At(*reference));
      --detours_;
      if (detour.outcome != Referent::Outcome::kFound) return detour;
      at = detour.target;
      child = FindChild(*at.value, step);
    }
    if (child == nullptr) return Nowhere(at);
    at.value = child;
  }
  return {.target = at};
}

const Value* DocumentSet::FindChild(const Value& parent, std::string_view name) {
  if (uint32_t index = 0; parent.is_array() && absl::SimpleAtoi(name, &index)) {
    if (index >= parent.size()) return nullptr;
    std::vector<const Value*>& elements = arrays_[&parent];
    if (elements.empty()) {
      for (const Value& element : parent) elements.push_back(&element);
    }
    return elements[index];
  }
  if (!parent.is_object() || parent.size() <= kMostKeysToScan) return parent.Find(name);
  MemberIndex& members = wide_objects_[&parent];
  if (members.empty()) {
    members.reserve(parent.size());
    for (const Value& member : parent) members.emplace(member.key(), &member);
  }
  const auto member = members.find(name);
  return member == members.end() ? nullptr : member->second;
}

}  // namespace apimeta
