#ifndef APIMETA_SERVER_OPS_TOKEN_FILE_H_
#define APIMETA_SERVER_OPS_TOKEN_FILE_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "io/clock.h"
#include "io/mutex.h"

namespace apimeta {

// The bearer tokens in a file, one a line. Thread-safe.
class TokenFile {
 public:
  explicit TokenFile(std::string path) : path_(std::move(path)) {}

  // Fails unless the file has a token.
  absl::Status Open();

  // Checks the value of a call's `authorization` header against the file as it was at most a second
  // ago. A file that has become unreadable or malformed leaves the tokens as they were. Gives the
  // token, as a part of `authorization`.
  absl::StatusOr<std::string_view> Check(std::string_view authorization);

 private:
  absl::Status Load() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Refresh() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const std::string path_;
  Mutex mutex_;
  std::vector<std::string> tokens_ ABSL_GUARDED_BY(mutex_);
  Clock::Time next_load_ ABSL_GUARDED_BY(mutex_);
  absl::Status last_load_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_OPS_TOKEN_FILE_H_
