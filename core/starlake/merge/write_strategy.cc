#include "core/starlake/merge/write_strategy.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/base/error.h"
#include "core/base/list.h"
#include "core/starlake/merge/attribute_pairs.h"

namespace apimeta::starlake {
namespace {

// The file's attribute for `field`, or null.
const YamlNode* AttributeFor(const Field& field, const v1::StarlakeTable& table, YamlNode& block) {
  const auto wanted =
      std::ranges::find(table.attributes(), field.name, &v1::StarlakeAttribute::source_name);
  if (wanted == table.attributes().end()) return nullptr;
  const List<YamlNode>& attributes = block.Find("attributes")->children;
  const auto found = std::ranges::find(attributes, wanted->name(),
                                       [](const YamlNode& node) { return node.TextOf("name"); });
  return found == attributes.end() ? nullptr : &*found;
}

}  // namespace

absl::Status AddWriteStrategy(const v1::StarlakeTable& table, const Field* change_time,
                              YamlNode& block, FileEditor& editor) {
  const YamlNode* metadata = block.Find("metadata");
  if (!block.Has("primaryKey") || !block.Has("attributes") ||
      (metadata != nullptr && metadata->Has("writeStrategy")))
    return absl::OkStatus();
  const YamlNode* time = change_time ? AttributeFor(*change_time, table, block) : nullptr;

  YamlNode key = {.kind = YamlNode::Kind::kList, .flow = true};
  for (const YamlNode& column : block.Find("primaryKey")->children)
    key.children.push_back(YamlNode::String(column.value));
  YamlNode strategy = {.kind = YamlNode::Kind::kMap};
  const auto add = [&strategy](std::string_view name, YamlNode value) {
    strategy.children.emplace_back(std::move(value)).key = name;
  };
  add("type", YamlNode::String(time ? "UPSERT_BY_KEY_AND_TIMESTAMP" : "UPSERT_BY_KEY"));
  add("key", std::move(key));
  if (time != nullptr) add("timestamp", YamlNode::String(ColumnOf(*time)));
  // Several files may be loaded at once, with a version of one record in each.
  add("on", YamlNode::String("SOURCE_AND_TARGET"));
  // YAML 1.1 would read the bare word as true.
  strategy.children.back().key_spelling = R"("on")";
  YamlNode& holder = MemberOf(block, "metadata");
  APIMETA_RETURN_IF_ERROR(editor.MakeBlock(holder, YamlNode::Kind::kMap));
  editor.Set(holder, "", "writeStrategy", std::move(strategy));
  return absl::OkStatus();
}

}  // namespace apimeta::starlake
