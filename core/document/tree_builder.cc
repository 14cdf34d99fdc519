#include "core/document/tree_builder.h"

#include <algorithm>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"

namespace apimeta {

TreeBuilder::TreeBuilder(Document& document, std::string_view name, size_t source_size,
                         Budget& budget)
    : document_(document),
      values_(document.values),
      name_(name),
      budget_(budget),
      expanded_size_(source_size) {
  // Enough for nearly every real document. Pages that stay untouched cost nothing.
  values_.reserve(source_size / 16 + 1);
}

std::string_view TreeBuilder::Keep(std::string_view text) {
  if (text.empty()) return "";
  void* copy = document_.decoded_text.allocate(text.size(), 1);
  return {static_cast<char*>(std::memcpy(copy, text.data(), text.size())), text.size()};
}

absl::Status TreeBuilder::TooDeep() const {
  return LimitError(absl::StrCat("The nesting of ", name_), budget_.limits().max_depth, "levels",
                    "--max-depth");
}

absl::Status TreeBuilder::Open(std::string_view key, Value::Kind kind) {
  if (std::ssize(open_) >= budget_.limits().max_depth) return TooDeep();
  const uint32_t index = next_index();
  Append(key, kind).size_ = 0;
  open_.push_back({index});
  return budget_.Step(sizeof(Value));
}

uint32_t TreeBuilder::Close() {
  const OpenContainer closed = open_.back();
  open_.pop_back();
  Value& container = values_[closed.index];
  container.extent_ = next_index() - closed.index;
  if (closed.may_repeat_keys) HideRepeatedKeys(container);
  return closed.index;
}

void TreeBuilder::HideRepeatedKeys(Value& object) {
  members_by_key_.clear();
  members_by_key_.reserve(object.size_);
  for (Value* member = &object + 1; member != &object + object.span(); member += member->span()) {
    if (member->hidden_) continue;
    const auto [entry, is_new] = members_by_key_.try_emplace(member->key(), member);
    if (is_new) continue;
    --object.size_;
    if (member->merged_) {
      member->hidden_ = true;
      continue;
    }
    if (!entry->second->merged_) document_.duplicates.push_back(member - values_.data());
    entry->second->hidden_ = true;
    entry->second = member;
  }
}

void TreeBuilder::NoteIfIdentifier(const Value& value) {
  const std::string_view key = value.key();
  if (value.is_string() && (key == "$id" || key == "$anchor" || key == "$dynamicAnchor")) {
    document_.identifiers.push_back(&value - values_.data());
  }
}

absl::Status TreeBuilder::AddCopy(std::string_view key, uint32_t original) {
  const uint32_t span = values_[original].span();
  int64_t bytes = 0;
  std::vector<uint32_t> ends;  // Of the containers around the value in hand.
  for (uint32_t i = original; i < original + span; ++i) {
    const Value& value = values_[i];
    bytes += sizeof(Value) + value.key().size() + value.text().size();
    if (!value.is_container()) continue;
    while (!ends.empty() && ends.back() <= i) ends.pop_back();
    ends.push_back(i + value.span());
    if (std::ssize(open_) + std::ssize(ends) > budget_.limits().max_depth) return TooDeep();
  }
  expanded_size_ += bytes;
  APIMETA_RETURN_IF_ERROR(budget_.CountDocumentBytes(name_, bytes, expanded_size_));

  const uint32_t copy = next_index();
  const Value source = values_[original];
  Value& head = Append(key, source.kind_);
  head.extent_ = source.extent_;
  if (source.is_container()) {
    head.size_ = source.size_;
  } else {
    head.text_ = source.text_;
  }
  values_.resize(copy + span);
  std::copy_n(values_.begin() + original + 1, span - 1, values_.begin() + copy + 1);
  return absl::OkStatus();
}

void TreeBuilder::Hide(uint32_t member) {
  values_[member].hidden_ = true;
  --values_[open_.back().index].size_;
}

absl::Status TreeBuilder::MergeMembersOf(uint32_t object) {
  const uint32_t end = object + values_[object].span();
  for (uint32_t member = object + 1; member != end; member += values_[member].span()) {
    if (values_[member].hidden_) continue;
    const uint32_t copy = next_index();
    APIMETA_RETURN_IF_ERROR(AddCopy(values_[member].key(), member));
    values_[copy].merged_ = true;
  }
  return absl::OkStatus();
}

}  // namespace apimeta
