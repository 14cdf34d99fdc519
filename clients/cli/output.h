#ifndef APIMETA_CLIENTS_CLI_OUTPUT_H_
#define APIMETA_CLIENTS_CLI_OUTPUT_H_

#include <cstdio>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace apimeta::cli {

// Buffers a result on its way to a file, and remembers the first write that failed.
class Output {
 public:
  explicit Output(std::FILE* file) : file_(file) {}

  template <typename... Pieces>
  void Write(const Pieces&... pieces) {
    (buffer_.append(pieces), ...);
    if (buffer_.size() >= kBufferBytes) Drain();
  }

  // Writes out what is buffered. Fails if this or any earlier write did.
  absl::Status Flush();

  size_t bytes_written() const { return bytes_written_; }
  bool failed() const { return error_ != 0; }
  // Whether it failed only because the reader of a pipe has had enough.
  bool reader_left() const;

 private:
  static constexpr size_t kBufferBytes = 64 << 10;

  void Drain();

  std::FILE* file_;
  std::string buffer_;
  size_t bytes_written_ = 0;
  int error_ = 0;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_OUTPUT_H_
