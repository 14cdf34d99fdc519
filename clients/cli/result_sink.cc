#include "clients/cli/result_sink.h"

#include <cerrno>

namespace apimeta::cli {

absl::Status ResultSink::Flush() {
  Drain();
  return failed() ? absl::ErrnoToStatus(error_, "Cannot write the result") : absl::OkStatus();
}

bool ResultSink::reader_left() const { return error_ == EPIPE; }

void ResultSink::Take(std::string_view text) {
  if (!failed() &&
      (std::fwrite(text.data(), 1, text.size(), file_) != text.size() || std::fflush(file_) != 0)) {
    error_ = errno;
  }
}

}  // namespace apimeta::cli
