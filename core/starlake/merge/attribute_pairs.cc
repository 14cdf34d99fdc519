#include "core/starlake/merge/attribute_pairs.h"

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "core/output/unique_names.h"
#include "core/starlake/common/names.h"

namespace apimeta::starlake {

std::string_view ColumnOf(const YamlNode& attribute) {
  return attribute.TextOf(attribute.TextOf("rename").empty() ? "name" : "rename");
}

std::vector<YamlNode*> PairAttributes(Attributes& wanted, std::span<YamlNode> existing,
                                      Renaming renaming) {
  std::vector<YamlNode*> pairs(wanted.size());
  if (existing.empty()) return pairs;
  absl::flat_hash_set<const YamlNode*> taken;
  const auto pair_by = [&](absl::FunctionRef<std::string(std::string_view)> key, auto name_of) {
    absl::flat_hash_map<std::string, YamlNode*> free;
    for (YamlNode& node : existing) {
      if (!taken.contains(&node)) free.try_emplace(key(node.TextOf("name")), &node);
    }
    for (int i = 0; i < wanted.size() && !free.empty(); ++i) {
      if (pairs[i] != nullptr) continue;
      if (const auto found = free.extract(key(std::invoke(name_of, wanted[i])))) {
        pairs[i] = found.mapped();
        taken.insert(pairs[i]);
      }
    }
  };
  const auto exactly = [](std::string_view name) { return std::string(name); };
  pair_by(exactly, &v1::StarlakeAttribute::name);
  pair_by(exactly, &v1::StarlakeAttribute::source_name);
  const auto column_of = [](const v1::StarlakeAttribute& a) {
    return std::string_view(ColumnOf(a));
  };
  pair_by(exactly, column_of);
  pair_by(SpellingKey, column_of);
  pair_by(SpellingKey, &v1::StarlakeAttribute::source_name);

  UniqueNames columns;
  for (const YamlNode* node : taken) columns.Claim(ColumnOf(*node));
  for (int i = 0; i < wanted.size(); ++i) {
    if (pairs[i] != nullptr) continue;
    std::string column = columns.Numbered(ColumnOf(wanted[i]));
    if (column == ColumnOf(wanted[i])) continue;
    *(renaming == Renaming::kOnExtract ? wanted[i].mutable_name() : wanted[i].mutable_rename()) =
        std::move(column);
  }
  // An earlier run may have given it that number already.
  pair_by(exactly, &v1::StarlakeAttribute::name);
  return pairs;
}

}  // namespace apimeta::starlake
