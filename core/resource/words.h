#ifndef APIMETA_CORE_RESOURCE_WORDS_H_
#define APIMETA_CORE_RESOURCE_WORDS_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace apimeta {

// The words of a name in lower case, split at changes of case, digits and punctuation: "userIDs_v2"
// is user, ids, v, 2. A name of over 127 bytes has no words.
class Words {
 public:
  enum Numbers : uint8_t { kKeepNumbers, kDropNumbers };

  explicit Words(std::string_view name, Numbers numbers = kKeepNumbers);

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::string_view operator[](size_t i) const { return Between(i, i + 1); }
  std::string_view back() const { return From(size_ - 1); }
  // The words from index `first` to the end, joined without separators.
  std::string_view From(size_t first) const { return Between(first, size_); }
  // The words from index `first` up to `end`, each followed by a space.
  std::string Spaced(size_t first, size_t end) const;

  void DropLast() { --size_; }
  // By the common rules of English.
  void MakeLastSingular();

 private:
  static constexpr size_t kMostBytes = 127;

  std::string_view Between(size_t first, size_t end) const {
    return {letters_ + starts_[first], letters_ + starts_[end]};
  }

  size_t size_ = 0;
  char letters_[kMostBytes];
  // The offset in `letters_` of each word, and then the end of the last word.
  uint8_t starts_[kMostBytes + 1];
};

// The words of `name` run together, the last in the singular: "payment-intents" is "paymentintent".
std::string NounOf(std::string_view name);

// Words in a class name that do not say what the class holds, such as "response" in "UserResponse".
extern const std::string_view kClassNoise;

// The words of a class name without trailing kClassNoise, the last in the singular: "UsersResponse"
// gives "user".
Words WordsOfClass(std::string_view name);

using Names = std::initializer_list<std::string_view>;

// Finds `word` in a space-separated list. Returns the entry, which points into `list`, or empty.
std::string_view FindInList(std::string_view list, std::string_view word);
inline bool ListHas(std::string_view list, std::string_view word) {
  return !FindInList(list, word).empty();
}

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_WORDS_H_
