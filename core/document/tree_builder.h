#ifndef APIMETA_CORE_DOCUMENT_TREE_BUILDER_H_
#define APIMETA_CORE_DOCUMENT_TREE_BUILDER_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "core/base/budget.h"
#include "core/document/document.h"
#include "core/document/value.h"

namespace apimeta {

// Fills a document's tree from a parser's events. Keys and texts must live as long as the
// document; Keep() sees to that. A key is ignored unless the open container is an object.
class TreeBuilder {
 public:
  // `name` is for messages.
  TreeBuilder(Document& document, std::string_view name, size_t source_size, Budget& budget);

  std::string_view name() const { return name_; }
  size_t depth() const { return open_.size(); }
  bool in_object() const { return !open_.empty() && values_[open_.back().index].is_object(); }
  // The index that the next value will have.
  uint32_t next_index() const { return values_.size(); }
  const Value& at(uint32_t index) const { return values_[index]; }

  // A copy of `text` that the document owns.
  std::string_view Keep(std::string_view text);

  absl::Status AddScalar(std::string_view key, Value::Kind kind, std::string_view text) {
    Value& value = Append(key, kind);
    value.text_ = text.data();
    value.extent_ = text.size();
    if (key.starts_with('$')) [[unlikely]]
      NoteIfIdentifier(value);
    return budget_.Step(sizeof(Value));
  }

  absl::Status Open(std::string_view key, Value::Kind kind);
  // Returns the index of the container.
  uint32_t Close();

  // Repeats a finished value, as a YAML alias does. Its size counts towards the document's.
  absl::Status AddCopy(std::string_view key, uint32_t original);
  // Takes a finished member out of the open object.
  void Hide(uint32_t member);
  // Copies the members of a finished object into the open one, except those whose key that has
  // or will have.
  absl::Status MergeMembersOf(uint32_t object);

 private:
  struct OpenContainer {
    uint32_t index;
    // One bit for each key's hash. While no bit is set twice, no key can be.
    uint64_t key_bits = 0;
    bool may_repeat_keys = false;
  };

  Value& Append(std::string_view key, Value::Kind kind) {
    const uint32_t index = values_.size();
    Value& value = values_.emplace_back();
    value.kind_ = kind;
    if (open_.empty()) return value;
    OpenContainer& open = open_.back();
    Value& parent = values_[open.index];
    value.parent_distance_ = index - open.index;
    value.key_size_or_index_ = parent.size_++;
    if (parent.is_object()) {
      value.key_ = key.empty() ? "" : key.data();
      value.key_size_or_index_ = key.size();
      const uint64_t bit =
          uint64_t{1} << (key.empty() ? 0 : (key.size() * 7 + key.front() * 3 + key.back()) & 63);
      open.may_repeat_keys |= (open.key_bits & bit) != 0;
      open.key_bits |= bit;
    }
    return value;
  }

  void NoteIfIdentifier(const Value& value);
  void HideRepeatedKeys(Value& object);
  absl::Status TooDeep() const;

  Document& document_;
  std::vector<Value>& values_;
  std::string_view name_;
  Budget& budget_;
  int64_t expanded_size_;
  std::vector<OpenContainer> open_;
  absl::flat_hash_map<std::string_view, Value*> members_by_key_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_DOCUMENT_TREE_BUILDER_H_
