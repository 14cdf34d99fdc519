#ifndef APIMETA_CORE_DOCUMENT_VALUE_H_
#define APIMETA_CORE_DOCUMENT_VALUE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/work.h"

namespace apimeta {

// One JSON or YAML value in a read-only tree. A tree is one array in document order, so a
// container is followed by its descendants, and a Value has meaning only inside that array.
class Value {
 public:
  enum class Kind : uint8_t { kNull, kBoolean, kInteger, kReal, kString, kArray, kObject };

  // Iterates over the members or elements of a container.
  class Iterator {
   public:
    Iterator(const Value* at, const Value* end) : at_(at), end_(end) { SkipHidden(); }
    const Value& operator*() const { return *at_; }
    bool operator==(const Iterator& other) const { return at_ == other.at_; }
    Iterator& operator++() {
      at_ += at_->span();
      SkipHidden();
      return *this;
    }

   private:
    void SkipHidden() {
      while (at_ != end_ && at_->hidden_) [[unlikely]]
        at_ += at_->span();
    }

    const Value* at_;
    const Value* end_;
  };

  Kind kind() const { return kind_; }
  bool is_string() const { return kind_ == Kind::kString; }
  bool is_array() const { return kind_ == Kind::kArray; }
  bool is_object() const { return kind_ == Kind::kObject; }
  bool is_container() const { return kind_ >= Kind::kArray; }
  bool is_true() const { return kind_ == Kind::kBoolean && *text_ == 't'; }

  // A string's content, a number as written, "true", "false" or "null". Empty for a container.
  std::string_view text() const {
    return is_container() ? std::string_view() : std::string_view(text_, extent_);
  }

  // Null for the root.
  const Value* parent() const { return parent_distance_ == 0 ? nullptr : this - parent_distance_; }
  // The key in the parent; empty unless that is an object.
  std::string_view key() const {
    return key_ == nullptr ? std::string_view() : std::string_view(key_, key_size_or_index_);
  }
  // The position in the parent, which must be an array.
  uint32_t index() const { return key_size_or_index_; }

  // A scalar has no children.
  size_t size() const { return is_container() ? size_ : 0; }
  // Counts one step for each child, as a List does (core/base/list.h).
  Iterator begin() const {
    CountSteps(size());
    return {this + 1, this + span()};
  }
  Iterator end() const { return {this + span(), this + span()}; }

  // The member with this key, or null. Takes linear time.
  const Value* Find(std::string_view key) const {
    if (!is_object() || (key.starts_with('$') && !has_dollar_key_)) return nullptr;
    for (const Value& member : *this) {
      if (member.key() == key) return &member;
    }
    return nullptr;
  }

 private:
  friend class TreeBuilder;

  uint32_t span() const { return is_container() ? extent_ : 1; }

  const char* key_;
  union {
    const char* text_;
    size_t size_;
  };
  uint32_t key_size_or_index_;
  // A scalar's length, or the number of Values that a container covers, itself included.
  uint32_t extent_;
  uint32_t parent_distance_;
  Kind kind_;
  // Skipped by iterators: another member has its key, or it only feeds a YAML merge or alias.
  bool hidden_;
  // Copied in by a YAML merge key, so another member with the same key overrides it.
  bool merged_;
  // Some member's key starts with '$'. If none does, Find("$ref") need not search.
  bool has_dollar_key_;
};

// Appends the last step of the JSON Pointer to `value`, which must have a parent.
void AppendPointerStep(const Value& value, std::string& pointer);

// The JSON Pointer from the root to `value`.
std::string PointerTo(const Value& value);

// Appends `value` as compact JSON.
void AppendJson(const Value& value, std::string& out);

// A scalar's text, or a container as compact JSON.
std::string ToText(const Value& value);

}  // namespace apimeta

#endif  // APIMETA_CORE_DOCUMENT_VALUE_H_
