#ifndef APIMETA_IO_HTTP_INFLATER_H_
#define APIMETA_IO_HTTP_INFLATER_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's name.

namespace apimeta {

// Decompresses gzip, zlib or bare deflate data as it arrives, and knows whether it came to its end.
// libcurl's own decoder does not notice a truncated stream.
class Inflater {
 public:
  using Sink = absl::FunctionRef<absl::Status(std::string_view)>;

  Inflater();
  ~Inflater();

  // Gives `sink` the output in small pieces. An error is that of `sink`, or else DataLoss.
  absl::Status Inflate(std::string_view data, Sink sink);

  // Whether the data so far ends where a stream does. A gzip stream may be followed by another.
  bool at_end() const { return at_end_; }

 private:
  absl::Status Start();
  absl::Status Feed(std::string_view data, Sink sink);

  std::string head_;  // The first two bytes, which tell the format.
  std::unique_ptr<z_stream_s> stream_;
  bool at_end_ = false;
};

}  // namespace apimeta

#endif  // APIMETA_IO_HTTP_INFLATER_H_
