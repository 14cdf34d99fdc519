#include "clients/cli/output.h"

#include <cerrno>

namespace apimeta::cli {

absl::Status Output::Flush() {
  Drain();
  return failed() ? absl::ErrnoToStatus(error_, "Cannot write the result") : absl::OkStatus();
}

bool Output::reader_left() const { return error_ == EPIPE; }

void Output::Drain() {
  bytes_written_ += buffer_.size();
  if (!failed() && (std::fwrite(buffer_.data(), 1, buffer_.size(), file_) != buffer_.size() ||
                    std::fflush(file_) != 0)) {
    error_ = errno;
  }
  buffer_.clear();
}

}  // namespace apimeta::cli
