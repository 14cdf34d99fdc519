#ifndef APIMETA_CORE_ROWS_STREAM_FRAMER_H_
#define APIMETA_CORE_ROWS_STREAM_FRAMER_H_

#include <optional>
#include <string>
#include <string_view>

#include "apimeta/v1/sql.pb.h"

namespace apimeta::rows {

// Cuts a stream of JSON lines or of server-sent events into its values.
class StreamFramer {
 public:
  // Some complete values, as a JSON array.
  struct Values {
    std::string json;
    size_t count = 0;
  };

  StreamFramer(v1::ResponseFormat format, bool gives_events)
      : is_sse_(format == v1::RESPONSE_FORMAT_SSE), gives_events_(gives_events) {}

  // The values that `piece` completes.
  Values Add(std::string_view piece, bool is_last);

  // The size of the value that is still incomplete.
  size_t pending_bytes() const { return line_.size() + data_.size(); }
  // The stream has said that it is done, with "data: [DONE]".
  bool is_done() const { return is_done_; }
  // Set if the stream ended with "event: error": the data of that event.
  const std::optional<std::string>& error() const { return error_; }

 private:
  void TakeLine(std::string_view line, Values& values);
  void TakeEventLine(std::string_view line, Values& values);

  bool is_sse_;
  bool gives_events_;
  bool is_first_line_ = true;
  bool follows_return_ = false;
  bool is_done_ = false;
  std::optional<std::string> error_;
  std::string line_;
  // These three are of the current event. Each line of `data_` ends in a line feed.
  std::string data_;
  std::string event_;
  std::string id_;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_STREAM_FRAMER_H_
