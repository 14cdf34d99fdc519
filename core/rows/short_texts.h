#ifndef APIMETA_CORE_ROWS_SHORT_TEXTS_H_
#define APIMETA_CORE_ROWS_SHORT_TEXTS_H_

#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

namespace apimeta::rows {

// Appends many short texts to a string. Appending each by itself takes two calls into libraries,
// which cost more than the copying.
class ShortTexts {
 public:
  explicit ShortTexts(std::string& out) : out_(out) {}

  [[gnu::always_inline]] void Add(std::string_view text) {
    if (text.size() > buffer_.size() - size_) [[unlikely]] {
      Flush() += text;
      return;
    }
    char* const to = buffer_.data() + std::exchange(size_, size_ + text.size());
    if (text.size() > 16) {
      std::memcpy(to, text.data(), text.size());
    } else if (text.size() >= 8) {
      CopyEnds<8>(text, to);
    } else if (text.size() >= 4) {
      CopyEnds<4>(text, to);
    } else if (text.size() >= 2) {
      CopyEnds<2>(text, to);
    } else if (!text.empty()) {
      *to = text[0];
    }
  }

  // Call it at the end, and before any other use of the string.
  std::string& Flush() { return out_.append(buffer_.data(), std::exchange(size_, 0)); }

 private:
  // Copies the first and the last `kBytes` of `text`, which may overlap.
  template <size_t kBytes>
  static void CopyEnds(std::string_view text, char* to) {
    std::memcpy(to, text.data(), kBytes);
    std::memcpy(to + text.size() - kBytes, text.data() + text.size() - kBytes, kBytes);
  }

  std::string& out_;
  size_t size_ = 0;
  std::array<char, 1024> buffer_;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_SHORT_TEXTS_H_
