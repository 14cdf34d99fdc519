#include "core/discovery/link_references.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "core/base/json_pointer.h"
#include "core/base/text.h"
#include "core/base/uri.h"
#include "core/discovery/path_references.h"
#include "core/resource/key_fields.h"

namespace apimeta::discovery {

void LinkReferences::Follow(const Entity& source) {
  for (const Path* path : source.paths) {
    for (const Operation& operation : path->operations) {
      for (const Response& response : operation.responses) {
        for (const Link& link : response.links) Follow(source, link);
      }
    }
  }
}

void LinkReferences::IndexTargets() {
  for (const Entity& entity : entities_) {
    for (const Path* path : entity.paths) {
      by_path_.try_emplace(path->name, &entity);
      for (const Operation& operation : path->operations) {
        if (!operation.id.empty()) by_operation_.try_emplace(operation.id, &entity);
      }
    }
  }
}

const Entity* LinkReferences::TargetOf(const Link& link) {
  if (by_path_.empty()) IndexTargets();
  const auto find = [](const auto& map, std::string_view key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : found->second;
  };
  if (!link.operation_id.empty()) return find(by_operation_, link.operation_id);
  std::string_view pointer = link.operation_ref;
  if (!absl::ConsumePrefix(&pointer, "#/paths/")) return nullptr;
  return find(by_path_, UnescapePointerStep(PercentDecode(pointer.substr(0, pointer.find('/')))));
}

void LinkReferences::Follow(const Entity& source, const Link& link) {
  const Entity* target = TargetOf(link);
  if (target == nullptr || target->path.collection() == source.path.collection()) return;
  for (auto [parameter, expression] : link.parameters) {
    if (!absl::ConsumePrefix(&expression, "$response.body#/")) continue;
    absl::ConsumePrefix(&parameter, "path.");
    const std::string field =
        UnescapePointerStep(absl::StrReplaceAll(expression, {{"/0/", "."}, {"/", "."}}));
    if (field.empty()) continue;
    const std::string why = absl::StrCat("the link ", Quoted(link.name), " passes it on");
    if (parameter == target->path.own_parameter) {
      const Field* picked = FieldOfParameter(*target->record, target->path.noun, parameter);
      if (picked == nullptr) picked = target->key;
      if (picked != nullptr && target->record != source.record)
        found_.Add(source, *target, field, *picked, {0.95, why});
    } else if (source.key != nullptr && field == source.primary_key.front() &&
               !target->path.IsUnder(source.path)) {
      found_.Add(*target, source, ChildField(*target, source.path.noun, parameter, *source.key),
                 *source.key, {0.9, why});
    }
  }
}

}  // namespace apimeta::discovery
