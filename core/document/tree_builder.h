#ifndef APIMETA_CORE_DOCUMENT_TREE_BUILDER_H_
#define APIMETA_CORE_DOCUMENT_TREE_BUILDER_H_

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "core/base/budget.h"
#include "core/document/document.h"
#include "core/document/value.h"

namespace apimeta {

// Builds a document's tree from a parser's events. Keys and texts must live as long as the
// document, so copy temporary ones with Keep(). A key is ignored unless the open container is an
// object.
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

  // A copy of `text` that the document owns, followed by `padding` spaces.
  std::string_view Keep(std::string_view text, size_t padding = 0);

  [[gnu::always_inline]] void AddScalar(std::string_view key, Value::Kind kind,
                                        std::string_view text) {
    Value& value = Append(key, kind);
    value.text_ = text.data();
    value.extent_ = text.size();
    if (key.starts_with('$')) [[unlikely]]
      NoteIfIdentifier(value);
  }

  [[gnu::always_inline]] absl::Status Open(std::string_view key, Value::Kind kind) {
    if (std::ssize(open_) >= budget_.limits().max_depth) return TooDeep();
    const uint32_t index = next_index();
    Append(key, kind);
    open_.push_back({index});
    return absl::OkStatus();
  }

  // Returns the index of the container.
  uint32_t Close() {
    const uint32_t index = open_.back().index;
    values_[index].extent_ = next_index() - index;
    if (open_.back().may_repeat_keys) HideRepeatedKeys(values_[index]);
    open_.pop_back();
    return index;
  }

  // Repeats a finished value, as a YAML alias does. Its size counts towards the document's.
  absl::Status AddCopy(std::string_view key, uint32_t original);
  // Takes a finished member out of the open object.
  void Hide(uint32_t member);
  // Copies the members of a finished object into the open object, as a YAML merge key (`<<`) does.
  // The open object's own members win, whether they come before or after.
  absl::Status MergeMembersOf(uint32_t object);

 private:
  struct OpenContainer {
    uint32_t index;
    bool may_repeat_keys = false;
    // One bit for each key's hash. Keys can be duplicates only if a bit is set twice.
    std::bitset<256> key_bits;
  };

  [[gnu::always_inline, gnu::flatten]] Value& Append(std::string_view key, Value::Kind kind) {
    const uint32_t index = values_.size();
    if (index >= charged_) [[unlikely]]
      MakeRoom(1);

    Value& value = values_.emplace_back();
    value.kind_ = kind;
    value.size_ = 0;
    if (open_.empty()) return value;
    OpenContainer& open = open_.back();
    Value& parent = values_[open.index];
    value.parent_distance_ = index - open.index;
    value.key_size_or_index_ = parent.size_++;
    if (!parent.is_object()) return value;
    value.key_ = key.empty() ? "" : key.data();
    value.key_size_or_index_ = key.size();
    parent.has_dollar_key_ |= key.starts_with('$');
    const uint8_t hash =
        key.empty() ? 0 : key.size() * 29 + key.front() * 11 + key[key.size() / 2] * 5 + key.back();
    if (open.key_bits[hash] && !open.may_repeat_keys) open.may_repeat_keys = MayRepeat(value);
    open.key_bits[hash] = true;
    return value;
  }

  // Reserves and charges the memory for `count` more values, plus some spare, before it is used.
  void MakeRoom(size_t count);
  // Whether `member` has the key of an earlier sibling. Also true if there are too many to check.
  static bool MayRepeat(const Value& member);
  void NoteIfIdentifier(const Value& value);
  void HideRepeatedKeys(Value& object);
  absl::Status TooDeep() const;

  Document& document_;
  std::pmr::vector<Value>& values_;
  std::string_view name_;
  Budget& budget_;
  int64_t expanded_size_;
  size_t charged_ = 0;
  std::vector<OpenContainer> open_;
  absl::flat_hash_map<std::string_view, Value*> members_by_key_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_DOCUMENT_TREE_BUILDER_H_
