#include "core/discovery/resource_names.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "core/resource/key_fields.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

constexpr size_t kMostBytes = 400;
constexpr std::string_view kAroundPattern = " \n`\"'()[],;";

bool IsPlaceholder(std::string_view segment) { return segment == "*" || segment.starts_with('{'); }

// The first run of text that has a placeholder for a segment.
std::string_view PatternIn(std::string_view description) {
  description = description.substr(0, kMostBytes);
  const size_t at = std::min(description.find("/{"), description.find("/*"));
  if (at == std::string_view::npos) return {};
  const size_t start = description.find_last_of(kAroundPattern, at) + 1;
  std::string_view pattern =
      description.substr(start, description.find_first_of(kAroundPattern, at) - start);
  if (pattern.ends_with('.')) pattern.remove_suffix(1);
  // A URL, one of the API's own paths, or a pattern for files.
  const bool is_other = absl::StrContains(pattern, "://") || pattern.starts_with('/') ||
                        absl::StrContains(pattern, "*.");
  return is_other ? std::string_view() : pattern;
}

// Whether all of the hierarchy is in one parameter.
bool HidesHierarchy(const PathShape& path) {
  return path.parameters.size() == 1 && ListHas("parent name resourceName", path.parameters[0]);
}

}  // namespace

std::string NounInPattern(std::string_view description) {
  const std::string_view pattern = PatternIn(description);
  const size_t last = pattern.rfind('/');
  if (pattern.empty() || !IsPlaceholder(pattern.substr(last + 1))) return "";
  const std::string_view outer = pattern.substr(0, last);
  const std::string_view collection = outer.substr(outer.rfind('/') + 1);
  return IsPlaceholder(collection) ? "" : NounOf(collection);
}

const Field* ResourceNameOf(const Entity& entity) {
  for (const std::string_view spelling : {"resourcename", "name"}) {
    const Field* name = FindKeyField(*entity.record, spelling);
    if (name == nullptr) continue;
    const std::string_view description = name->type->description.substr(0, kMostBytes);
    if (!PatternIn(description).empty()) return name;
    // A log's "resourceName" is that of what it tells of.
    if (spelling != "name") continue;
    if (absl::StrContainsIgnoreCase(description, "resource name") ||
        (HidesHierarchy(entity.path) && entity.path.parameters[0] == "parent") ||
        !NounOfHiddenParent(entity).empty())
      return name;
  }
  return nullptr;
}

std::string NounOfHiddenParent(const Entity& entity) {
  if (!HidesHierarchy(entity.path) || !entity.path.own_parameter.empty()) return "";
  const Operation* get = entity.paths.front()->FindGet();
  if (get == nullptr) return "";
  for (const Parameter& parameter : get->parameters) {
    if (parameter.field.name != entity.path.parameters[0]) continue;
    if (std::string noun = NounInPattern(parameter.description); !noun.empty()) return noun;
  }
  const std::vector<std::string_view> steps = absl::StrSplit(get->id, '.');
  const bool has_parent = steps.size() > 3 && NounOf(steps[steps.size() - 2]) == entity.path.noun;
  return has_parent ? NounOf(steps[steps.size() - 3]) : "";
}

}  // namespace apimeta::discovery
