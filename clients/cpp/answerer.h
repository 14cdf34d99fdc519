#ifndef APIMETA_CLIENTS_CPP_ANSWERER_H_
#define APIMETA_CLIENTS_CPP_ANSWERER_H_

#include <deque>
#include <functional>
#include <optional>
#include <stop_token>
#include <thread>

#include "absl/base/thread_annotations.h"
#include "absl/types/span.h"
#include "apimeta/v1/job.pb.h"
#include "apimeta/v1/resolver.pb.h"
#include "clients/cpp/resolver.h"
#include "io/mutex.h"

namespace apimeta {

// Answers the server's requests for documents ("questions") on a thread of its own. So the caller
// goes on reading while a write waits for the server, and the two ends can never both be stuck in a
// write.
class Answerer {
 public:
  // Sends one message. False means that the call is over.
  using Write = std::function<bool(const v1::ExtractWithResolverRequest&)>;

  // `resolvers` has one for each source, and outlives this.
  Answerer(absl::Span<const Resolver> resolvers, Write write);

  // Queues a question.
  void Ask(v1::DocumentRequest question);
  // Queues a question for the main document of each source that has no body.
  void AskForUploads(const v1::JobRequest& request);

  // Drops the open questions, and waits for the resolver or the write in progress.
  void Stop();

 private:
  std::optional<v1::DocumentRequest> NextQuestion(const std::stop_token& stop);
  bool Answer(const v1::DocumentRequest& question, const std::stop_token& stop);

  const absl::Span<const Resolver> resolvers_;
  const Write write_;
  Mutex mutex_;
  CondVar asked_;
  std::deque<v1::DocumentRequest> questions_ ABSL_GUARDED_BY(mutex_);
  // Last, so that it ends before the rest is destroyed.
  std::jthread thread_;
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_ANSWERER_H_
