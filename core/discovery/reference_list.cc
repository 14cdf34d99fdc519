#include "core/discovery/reference_list.h"

#include "absl/strings/str_cat.h"

namespace apimeta::discovery {

void ReferenceList::StartEntity() {
  of_entity_ = 0;
  is_cut_ = false;
}

Reference* ReferenceList::Add(const Entity& child, const Entity& parent, std::string from,
                              std::string to, const Grounds& grounds) {
  const size_t child_index = &child - entities_.data(), parent_index = &parent - entities_.data();
  if (const auto at = by_field_.find(std::pair(child_index, from)); at != by_field_.end()) {
    Reference& known = found_[at->second];
    if (known.to == parent_index && known.guess.evidence(0) != grounds.evidence) {
      known.guess.set_score(0.95);
      known.guess.add_evidence(grounds.evidence);
    }
    return nullptr;
  }
  is_cut_ = of_entity_ == kMostPerEntity;
  if (is_cut_) return nullptr;
  ++of_entity_;
  by_field_[{child_index, from}] = found_.size();
  Reference& added = found_.emplace_back(child_index, parent_index);
  added.from_fields.push_back(std::move(from));
  added.to_fields.push_back(std::move(to));
  added.guess.set_score(grounds.score);
  added.guess.add_evidence(grounds.evidence);
  return &added;
}

Reference* ReferenceList::Add(const Entity& child, const Entity& parent, std::string from,
                              const Field& to, const Grounds& grounds) {
  return Add(child, parent, std::move(from), absl::StrCat(parent.prefix, to.name), grounds);
}

}  // namespace apimeta::discovery
