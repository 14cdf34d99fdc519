#include "core/discovery/key_name.h"

#include <string>

namespace apimeta::discovery {
namespace {

constexpr std::string_view kIdWords = "id uuid guid uid sid gid pk fk idfk";
constexpr std::string_view kOtherKeyWords = "key code slug number name username ref identifier";
constexpr std::string_view kForeignWords =
    "external ext remote legacy third party provider vendor partner stripe paypal aws salesforce";

}  // namespace

KeyName::KeyName(std::string_view name) : stem(name, Words::kDropNumbers) {
  stem.MakeLastSingular();
  if (stem.empty()) return;
  key_word = FindInList(kIdWords, stem.back());
  if (key_word.empty()) key_word = FindInList(kOtherKeyWords, stem.back());
  if (!key_word.empty()) {
    stem.DropLast();
  } else if (const std::string word(stem.back()); stem.size() == 1 && word.ends_with("id")) {
    key_word = "id";
    stem = Words(word.substr(0, word.size() - 2));
  } else if (stem.size() == 1 && word.ends_with("key")) {
    key_word = "key";
    stem = Words(word.substr(0, word.size() - 3));
  }
  stem.MakeLastSingular();
}

bool KeyName::is_id() const { return ListHas(kIdWords, key_word); }

bool KeyName::is_foreign() const {
  for (size_t i = 0; i + 1 < stem.size(); ++i) {
    if (ListHas(kForeignWords, stem[i])) return true;
  }
  return false;
}

}  // namespace apimeta::discovery
