#ifndef APIMETA_CORE_RENDER_FORMAT_H_
#define APIMETA_CORE_RENDER_FORMAT_H_

#include <cstdint>
#include <deque>
#include <utility>

#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "apimeta/v1/job.pb.h"

namespace apimeta::render {

// Turns the batches of a job into text, for the TextSink that it was made with.
//
// One batch can complete far more text than it holds, such as a whole schema. So the text is
// written a piece at a time, and the caller can pause between any two pieces:
//
//   format.Add(batch);
//   while (format.has_more()) format.WriteMore();
class Format {
 public:
  Format() = default;
  Format(const Format&) = delete;
  virtual ~Format() = default;

  // Takes the next batch, which must live until has_more() is false. Whatever the batch before it
  // left unwritten is dropped.
  absl::Status Add(const v1::JobBatch& batch);

  bool has_more() const { return !tasks_.empty(); }
  // Writes the next piece, such as the line of one field.
  absl::Status WriteMore();

 protected:
  // Queues `times` calls of `write`, each of which is one piece.
  void ThenRepeat(int64_t times, absl::AnyInvocable<absl::Status(bool last)> write);
  // Queues one piece that may fail.
  template <typename Write>
  void ThenTry(Write write) {
    ThenRepeat(1, [write = std::move(write)](bool /*last*/) mutable { return write(); });
  }
  // Queues one piece that cannot fail.
  template <typename Write>
  void Then(Write write) {
    ThenRepeat(1, [write = std::move(write)](bool /*last*/) mutable {
      write();
      return absl::OkStatus();
    });
  }

 private:
  struct Task {
    int64_t times = 0;
    absl::AnyInvocable<absl::Status(bool last)> write;
  };

  // Queues the text of `batch`. Text may be written directly instead, if its size is proportional
  // to the batch and no queued text has to come before it.
  virtual absl::Status Plan(const v1::JobBatch& batch) = 0;

  std::deque<Task> tasks_;
};

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_FORMAT_H_
