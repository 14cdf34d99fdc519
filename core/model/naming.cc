#include "core/model/naming.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/crc/crc32c.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/base/text.h"
#include "core/base/uri.h"
#include "core/document/keyword_path.h"
#include "core/model/diagnostics.h"

namespace apimeta {
namespace {

constexpr std::string_view kComponentMaps[] = {"schemas", "$defs", "definitions"};

// Keys at the top of a file that do not name what they hold.
constexpr std::string_view kStructuralKeys[] = {
    "components", "items", "prefixItems", "additionalProperties", "allOf", "anyOf", "oneOf",
    "then",       "else",  "schema",      "requestBody",          "get",   "put",   "post",
    "delete",     "patch"};

bool IsNameAtTop(std::string_view key) { return !absl::c_linear_search(kStructuralKeys, key); }

// An index file is named after its folder.
std::string FileStem(std::string_view uri) {
  uri = uri.substr(0, uri.find('?'));
  const size_t slash = uri.rfind('/');
  const std::string_view file = uri.substr(slash + 1);
  std::string_view stem = file.substr(0, file.rfind('.'));
  if ((stem == "index" || stem == "_index") && slash != std::string_view::npos && slash > 0) {
    stem = LastSegmentOf(uri.substr(0, slash));
  }
  return Printable(PercentDecode(stem));
}

void AppendName(std::string_view name, std::string& out) {
  if (!out.empty()) out += ':';
  out += Naming::Escape(name);
}

}  // namespace

std::string_view HolderName(Place schema, bool (*is_vague)(std::string_view)) {
  if (schema.value == nullptr) return {};
  std::string_view name, previous;
  for (const KeywordStep& step : KeywordPath(*schema.value)) {
    if (step.named == nullptr) {
      if (previous.empty() && IsNameAtTop(step.keyword)) name = step.keyword;
    } else if (step.keyword == "paths") {
      for (const std::string_view segment :
           absl::StrSplit(step.named->key(), '/', absl::SkipEmpty())) {
        if (!segment.starts_with('{')) name = segment;
      }
    } else if (previous == "components" || previous.empty() ||
               (step.keyword != "responses" && step.keyword != "content")) {
      if (name.empty() || !is_vague || !is_vague(step.named->key())) name = step.named->key();
    }
    previous = step.keyword;
  }
  if (!name.empty()) return name;
  const std::string_view file = LastSegmentOf(schema.document->name);
  return file.substr(0, file.rfind('.'));
}

Place Outer(Place place) { return {place.document, place.value->parent()}; }

std::string_view OwnerName(Place field) {
  const Place map = Outer(field);
  return HolderName(map.value->key() == "properties" ? Outer(map) : map);
}

std::string Naming::Escape(std::string_view name) {
  return PercentEscape(CutText(name, kMaxNameBytes), "#:~");
}

Naming::Naming(DocumentSet& documents)
    : main_(&documents.main()), is_swagger_(main_->root().Find("openapi") == nullptr) {
  // Resolving here asks for no document and reports nothing: the result may not need them.
  const auto follow = [&](Place place) {
    const Value* reference = place.value == nullptr ? nullptr : ReferenceIn(*place.value);
    return reference == nullptr ? place : documents.Resolve(place.At(*reference)).target;
  };
  Place schemas = {main_, &main_->root()};
  if (!is_swagger_) schemas = follow({main_, schemas.value->Find("components")});
  if (schemas.value == nullptr) return;
  schemas =
      follow({schemas.document, schemas.value->Find(is_swagger_ ? "definitions" : "schemas")});
  if (schemas.value == nullptr || !schemas.value->is_object()) return;
  components_ = schemas;
  if (documents.size() == 1) return;
  for (const Value& component : *schemas.value) {
    const Place target = follow(schemas.At(component));
    if (target.value != nullptr && target.document != main_) {
      aliases_.try_emplace(target.value, component.key());
    }
  }
}

std::vector<std::string_view> Naming::DeclaredNames() const {
  std::vector<std::string_view> names;
  if (components_.value == nullptr) return names;
  for (const Value& component : *components_.value) names.push_back(component.key());
  return names;
}

std::string Naming::ComponentName(Place target) const {
  std::string_view name;
  const Value* parent = target.value->parent();
  if (const auto alias = aliases_.find(target.value); alias != aliases_.end()) {
    name = alias->second;
  } else if (parent == nullptr) {
    return std::string(CutText(FileStem(target.document->name), kMaxNameBytes));
  } else if (parent->parent() == nullptr
                 ? target.document != main_ && IsNameAtTop(target.value->key())
                 : absl::c_linear_search(kComponentMaps, parent->key()) &&
                       KeywordPath(*target.value).back().named == target.value) {
    name = target.value->key();
  }
  return std::string(CutText(name, kMaxNameBytes));
}

std::string Naming::StableName(Place place) const {
  std::string name;
  const Value* top = aliases_.empty() ? nullptr : place.value;
  while (top != nullptr && !aliases_.contains(top)) top = top->parent();
  const bool from_file = top == nullptr && place.document != main_;
  if (top != nullptr) AppendName(aliases_.at(top), name);
  if (from_file) AppendName(Printable(PercentDecode(place.document->name)), name);

  std::string_view previous;
  bool in_example = false;
  for (const KeywordStep& step : KeywordPath(*place.value, top)) {
    const bool is_shared = is_swagger_ && previous.empty() && top == nullptr && !from_file;
    if (in_example) {
      if (step.keyword != "value" && !absl::StrContains(step.keyword, '/'))
        AppendName(step.keyword, name);
      if (step.named != nullptr) AppendName(step.named->key(), name);
    } else if (!previous.empty() && (step.keyword == "example" || step.keyword == "examples")) {
      in_example = true;
    } else if (is_shared && step.named &&
               (step.keyword == "responses" || step.keyword == "parameters")) {
      // As in OpenAPI 3, where a shared body is no parameter.
      AppendName(absl::StrCat(step.keyword == "responses" ? "responses/" : "requestBodies/",
                              step.named->key()),
                 name);
    } else if (step.keyword == "additionalProperties") {
      AppendName("*", name);
    } else if (step.named == nullptr) {
      if (from_file && previous.empty() && IsNameAtTop(step.keyword))
        AppendName(step.keyword, name);
    } else if (previous == "components" && step.keyword != "schemas") {
      AppendName(absl::StrCat(step.keyword, "/", step.named->key()), name);
    } else if (step.keyword != "responses" && step.keyword != "content") {
      AppendName(step.named->key(), name);
    }
    previous = step.keyword;
  }
  name.resize(CutText(name, kMaxNameBytes).size());
  return name;
}

std::string Naming::StableName(const Object& object) const {
  if (object.parts.empty()) return StableName(object.place);
  std::vector<std::string> names;
  names.reserve(object.parts.size());
  for (const Object* part : object.parts) names.push_back(StableName(part->place));
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  std::string joined = absl::StrJoin(names, "+");
  if (names.size() <= 2) return joined;
  const auto hash = static_cast<uint32_t>(absl::ComputeCrc32c(joined));
  return absl::StrCat(names.front(), "+", absl::Hex(hash, absl::kZeroPad8));
}

}  // namespace apimeta
