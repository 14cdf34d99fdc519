#ifndef APIMETA_CORE_BASE_YAML_MASK_H_
#define APIMETA_CORE_BASE_YAML_MASK_H_

#include <yaml.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"

namespace apimeta {

// Lets libyaml, which follows YAML 1.1, read these forms of YAML 1.2 in UTF-8:
//
// - a tab before a comment, or on a line that is otherwise empty;
// - a tab that starts a block text;
// - an escaped surrogate pair;
// - U+0085, U+2028 and U+2029 as text, where 1.1 ends the line;
// - DEL, the C1 controls, U+FFFE and U+FFFF.
//
// They are replaced character for character, so libyaml's marks hold for the original. A text that
// libyaml reads by itself keeps its values.
class YamlMask {
 public:
  // `text` must outlive this. libyaml may be run on it here, so check its %TAG directives first.
  explicit YamlMask(std::string_view text);
  YamlMask(const YamlMask&) = delete;

  // What to give to libyaml.
  std::string_view text() const { return text_; }

  // The value of a scalar event of text(). It lasts as long as the event, or until the next call.
  std::string_view ValueOf(const yaml_event_t& event);

 private:
  void MaskCharacters(bool line_ends);
  void MaskTabs();
  void Use(std::string masked);

  std::string_view text_;
  std::string masked_;
  std::string value_;
  // For each folded block scalar that starts with a tab: the size of its first line after masking,
  // keyed by the line number of its header.
  absl::flat_hash_map<size_t, size_t> first_line_bytes_;
};

// Turns libyaml's marks, which count characters, into byte offsets. Pass marks in ascending order.
class YamlOffsets {
 public:
  // The marks count from the offset `start`.
  explicit YamlOffsets(std::string_view text, size_t start = 0) : text_(text), offset_(start) {}

  size_t Of(const yaml_mark_t& mark);

 private:
  std::string_view text_;
  size_t offset_;
  size_t characters_ = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_YAML_MASK_H_
