#ifndef APIMETA_SERVER_RPC_GATHERER_H_
#define APIMETA_SERVER_RPC_GATHERER_H_

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "apimeta/v1/resolver.pb.h"
#include "core/base/limits.h"
#include "core/job.h"
#include "io/http/byte_meter.h"
#include "io/http/fetch.h"

namespace apimeta {

// Finds the documents that a job lacks, by the rules of resolver.proto: from the client if it
// has a resolver, else by fetching. It never waits, and leaves timeouts to the call and the
// fetcher. Not thread-safe; any error ends the call.
class Gatherer {
 public:
  // A source's index and a URI.
  using Key = std::pair<int, std::string>;

  // The callbacks through which it asks for documents. None may call the gatherer before returning.
  struct Outlets {
    // Empty if the client has no resolver. Answers go to OnAnswer().
    std::function<void(v1::DocumentRequests)> ask;
    // The result goes to OnFetched().
    std::function<void(const Key&, FetchRequest)> fetch;
    // Told the size of each document just before the job takes it over.
    std::function<void(int64_t)> hand_over;
  };

  // `job` must outlive the gatherer.
  Gatherer(Job& job, const Limits& limits, Outlets outlets);

  absl::Status Start();
  // Goes on to the next source, for a job that reads its sources one at a time (an inventory).
  absl::Status Resume();
  absl::Status OnAnswer(const v1::DocumentAnswer& answer);
  absl::Status OnHalfClose();
  absl::Status OnFetched(const Key& key, FetchResult result);

  // Whether the job has all that it needs.
  bool ready() const { return ready_; }
  // One of the documents that the client has yet to answer for, or null.
  const std::string* awaited_uri() const;

 private:
  struct Question {
    v1::DocumentRequest request;
    bool begun = false;  // It is an upload, or a chunk has come.
    std::string content;
    // Set if the document exceeded a limit in a job that can go on without it. Its further chunks
    // are then discarded.
    absl::Status refusal;
  };

  // Starts fetches and, whenever nothing is outstanding, advances the job.
  absl::Status Proceed();
  absl::Status Supply(const v1::DocumentRequest& request, std::string content,
                      std::string_view final_uri);
  absl::Status TakeChunk(const v1::DocumentChunk& chunk, Question& question);
  void Seek(std::vector<v1::DocumentRequest> needed);
  void FetchOrDecline(v1::DocumentRequest request);

  Job& job_;
  const Limits limits_;
  Outlets outlets_;
  std::shared_ptr<ByteMeter> meter_;
  std::vector<std::shared_ptr<const RequestHeaders>> headers_;  // By source.
  std::map<Key, Question> asked_;
  std::deque<v1::DocumentRequest> to_fetch_;
  std::map<Key, v1::DocumentRequest> fetching_;
  bool ready_ = false;
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_RPC_GATHERER_H_
