#include "core/resource/path_keys.h"

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/spelling.h"
#include "core/model/field_index.h"
#include "core/resource/key_fields.h"
#include "core/resource/words.h"

namespace apimeta {
namespace {

constexpr std::string_view kBareNames = "id uuid guid uid sid gid key name slug number code";

}  // namespace

bool IsBareKeyName(std::string_view name) { return ListHas(kBareNames, NounOf(name)); }

std::vector<PathKey> PathKeysOf(const Entity& entity, const Parents& parents) {
  const PathShape& path = entity.path;
  const Object& record = *entity.record;
  std::vector<PathKey> keys;
  const auto is_taken = [&](const std::string& name) {
    return FindFieldSpelt(record, Squeezed(name), [](const Field&) { return true; }) != nullptr ||
           std::ranges::count(keys, name, &PathKey::name) > 0;
  };
  size_t next = 0;
  for (const PathShape::Ancestor& ancestor : path.ancestors | std::views::reverse) {
    const std::string owner = path.NounOf(ancestor);
    // The `userId` of a user's friend is the friend's.
    const bool may_name_parent = !parents.HasSameRecords(entity, ancestor);
    for (; next <= ancestor.parameter; ++next) {
      const std::string_view parameter = path.parameters[next];
      const std::string qualified = absl::StrCat(owner, "_", parameter);
      std::string name = IsBareKeyName(parameter) ? qualified : std::string(parameter);
      if (const Field* field = may_name_parent ? FindKeyField(record, Squeezed(name)) : nullptr) {
        keys.push_back({parameter, std::string(field->name), /*is_field=*/true});
        continue;
      }
      if (is_taken(name)) name = qualified;
      while (is_taken(name)) name += "_key";
      keys.push_back({parameter, std::move(name)});
    }
  }
  return keys;
}

}  // namespace apimeta
