#ifndef APIMETA_CORE_RENDER_TEXT_SINK_H_
#define APIMETA_CORE_RENDER_TEXT_SINK_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "core/base/work.h"

namespace apimeta::render {

// Where a format writes. It buffers the text, and a subclass takes it in large pieces.
class TextSink {
 public:
  virtual ~TextSink() = default;

  template <typename... Pieces>
  void Write(const Pieces&... pieces) {
    const size_t start = buffer_.size();
    (buffer_.append(pieces), ...);
    CountText(std::string_view(buffer_).substr(start));
    if (buffer_.size() >= kBufferBytes) Drain();
  }

  // For a long text, which is then not copied.
  void WriteUnbuffered(std::string_view text) {
    Drain();
    bytes_drained_ += text.size();
    Take(text);
  }

  size_t bytes_written() const { return bytes_drained_ + buffer_.size(); }

 protected:
  // Passes what is buffered to Take().
  void Drain() {
    bytes_drained_ += buffer_.size();
    Take(buffer_);
    buffer_.clear();
  }

 private:
  static constexpr size_t kBufferBytes = 64 << 10;

  virtual void Take(std::string_view text) = 0;

  std::string buffer_;
  size_t bytes_drained_ = 0;
};

// A sink that keeps its text in memory.
class StringSink final : public TextSink {
 public:
  // What has been written. The caller may erase what it has used.
  std::string& text() {
    Drain();
    return text_;
  }

 private:
  void Take(std::string_view text) override { text_.append(text); }

  std::string text_;
};

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_TEXT_SINK_H_
