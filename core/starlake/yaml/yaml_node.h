#ifndef APIMETA_CORE_STARLAKE_YAML_YAML_NODE_H_
#define APIMETA_CORE_STARLAKE_YAML_YAML_NODE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/list.h"

namespace apimeta::starlake {

// A value of a YAML file that people edit, with their comments and spellings, which the YAML
// libraries' own trees drop.
struct YamlNode {
  enum class Kind : uint8_t { kScalar, kList, kMap };

  // A double-quoted string, escaped so that Starlake does not take any of it for a template.
  static YamlNode String(std::string_view text);
  // A number or a boolean.
  static YamlNode Plain(std::string_view text);

  // The member of a map, or null.
  const YamlNode* Find(std::string_view name) const;
  YamlNode* Find(std::string_view name);
  // The value of a member that is a scalar, or else nothing.
  std::string_view TextOf(std::string_view name) const;
  // Whether a map has this member, and it is not null.
  bool Has(std::string_view name) const;
  bool IsTrue(std::string_view name) const;
  bool is_null() const;

  Kind kind = Kind::kScalar;
  // A collection that is written in brackets, on one line.
  bool flow = false;
  // From 1, or 0 if it is not from a file.
  int line = 0;
  // For a member of a map: its key, and the key's source text. With none, the key is written plain.
  std::string key;
  std::string key_spelling;
  // A scalar's value, and its source text. A `spelling` of several lines is a literal block whose
  // lines are not indented.
  std::string value;
  std::string spelling;
  List<YamlNode> children;
  // Whole lines, each with its line end.
  std::string comments_above;
  // The comment at the end of the node's line, including the space before it.
  std::string comment_beside;
};

struct YamlFile {
  YamlNode root;
  std::string comments_below;
};

// `text` in double quotes. With `hide_templates`, braces that Starlake would act on are escaped.
std::string DoubleQuoted(std::string_view text, bool hide_templates);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_YAML_YAML_NODE_H_
