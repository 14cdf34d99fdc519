#ifndef APIMETA_CLIENTS_CLI_RESULT_SINK_H_
#define APIMETA_CLIENTS_CLI_RESULT_SINK_H_

#include <cstdio>
#include <string_view>

#include "absl/status/status.h"
#include "core/render/text_sink.h"

namespace apimeta::cli {

// Writes a result to a file, and remembers the first write that failed.
class ResultSink final : public render::TextSink {
 public:
  explicit ResultSink(std::FILE* file) : file_(file) {}

  // Writes out what is buffered. Fails if this or any earlier write did.
  absl::Status Flush();

  bool failed() const { return error_ != 0; }
  // Whether it failed only because the reader closed the pipe, as `head` does.
  bool reader_left() const;

 private:
  void Take(std::string_view text) override;

  std::FILE* file_;
  int error_ = 0;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_RESULT_SINK_H_
