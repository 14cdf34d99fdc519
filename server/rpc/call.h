#ifndef APIMETA_SERVER_RPC_CALL_H_
#define APIMETA_SERVER_RPC_CALL_H_

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "absl/base/thread_annotations.h"
#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "apimeta/v1/job.pb.h"
#include "apimeta/v1/resolver.pb.h"
#include "core/base/limits.h"
#include "core/job.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "io/clock.h"
#include "io/http/fetcher.h"
#include "io/mutex.h"
#include "server/admission/admission.h"
#include "server/admission/call_account.h"
#include "server/admission/caller.h"
#include "server/rpc/gatherer.h"
#include "server/rpc/row_feed.h"
#include "server/rpc/worker_pool.h"

namespace apimeta {

// The stream under a Call. No method may block.
class Transport {
 public:
  virtual ~Transport() = default;

  // Leads to Call::OnRead() or Call::OnHalfClose(). One at a time.
  virtual void Read() = 0;
  // Leads to Call::OnWritten(). One at a time.
  virtual void Write(std::string message) = 0;
  // Breaks the stream, so that a write which the client does not take fails.
  virtual void Abort() = 0;
  // The last use of the transport. Called once, and never during a write.
  virtual void Finish(const absl::Status& status) = 0;
};

// What the calls of one service share. It outlives them.
struct CallEnvironment {
  const Limits& limits;
  Clock& clock;
  Admission& admission;
  WorkerPool& workers;
  // Carries out Stop() for a call that is between events, so that the call frees its memory even
  // when all workers are busy.
  WorkerPool& stopper;
  Fetcher& fetcher;
  // Calls APIs for ReadRows. Null if the server reads no rows.
  Fetcher* row_fetcher = nullptr;
};

// One RPC, from its first message to its status.
//
// The public methods may be called from any thread and only queue an event. A call's events run
// on the worker pool one at a time, each as a task of its own. So calls take turns, and one that
// waits for its client or for a fetch holds no thread.
class Call : public std::enable_shared_from_this<Call> {
 public:
  // Parses a received message into its argument. It runs on a worker.
  using Parser = absl::AnyInvocable<bool(google::protobuf::MessageLite&)>;

  // `request_type` is that of a member of JobRequest, ReadRowsRequest or
  // ExtractWithResolverRequest. The call must be owned by a std::shared_ptr.
  Call(CallEnvironment environment, Transport& transport, Caller caller,
       const google::protobuf::Descriptor* request_type);

  // Asks for admission, and only then reads.
  void Start();
  // Ends the call with the error `why`, ahead of any queued events. It may replace Start().
  void Stop(absl::Status why);
  void OnRead(int64_t bytes, Parser parse);
  void OnHalfClose();
  void OnWritten(bool ok);
  void OnCancelled();

  bool stopped() const { return stopped_; }
  const CallAccount& account() const { return account_; }

 private:
  // It runs under `running_`. An error ends the call.
  using Event = absl::AnyInvocable<absl::Status()>;

  void Post(Event event) ABSL_LOCKS_EXCLUDED(events_mutex_);
  void RunNextEvent();
  // Acts on Stop(), if that has been called and is not yet acted on.
  void SettleStop() ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);
  void Settle(const absl::Status& status) ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);
  // Starts whatever the last event made possible: a write, the next batch or the finish.
  void Proceed() ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);
  void SetTimer() ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);
  absl::Status ChargeOutgoing() ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);

  absl::Status Parse(Parser& parse, google::protobuf::Message& message) const;
  absl::Status ReadRequest(int64_t bytes, Parser& parse) ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);
  absl::Status ReadResolverMessage(int64_t bytes, Parser& parse)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);
  // `bytes` is the size of the message that held `request`.
  absl::Status StartJob(int64_t bytes, v1::JobRequest request)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);
  void StartFetch(const Gatherer::Key& key, FetchRequest request);
  absl::Status StartRead(int64_t bytes, Parser& parse) ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);
  void StartApiCall(ApiCall call);
  absl::Status MakeRows() ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);
  absl::Status OnCheckpoint(int64_t bytes_held);
  absl::Status MakeBatch() ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);
  absl::Status CheckInterrupted() const ABSL_LOCKS_EXCLUDED(events_mutex_);
  absl::Status OnTimer() ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);
  bool AwaitsClient() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);
  void RestartClientWait() ABSL_EXCLUSIVE_LOCKS_REQUIRED(running_);

  const CallEnvironment environment_;
  Transport& transport_;
  const Caller caller_;
  const bool reads_rows_;
  const bool has_resolver_;
  // The member of JobRequest that the RPC takes. Not used for ReadRows or ExtractWithResolver.
  const google::protobuf::FieldDescriptor* const job_field_;
  const Clock::Time deadline_;
  CallAccount account_;
  // A read has sent a position that is past its start.
  std::atomic<bool> has_advanced_ = false;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> stopped_ = false;  // Whether `stop_status_` is set.

  mutable Mutex events_mutex_;
  // The first is running or is posted to the pool.
  std::deque<Event> events_ ABSL_GUARDED_BY(events_mutex_);
  bool event_running_ ABSL_GUARDED_BY(events_mutex_) = false;
  absl::Status stop_status_ ABSL_GUARDED_BY(events_mutex_);

  // Held while an event runs, and taken before `events_mutex_`.
  Mutex running_;
  std::unique_ptr<Job> job_ ABSL_GUARDED_BY(running_);
  std::optional<Gatherer> gatherer_ ABSL_GUARDED_BY(running_);
  std::unique_ptr<RowFeed> rows_ ABSL_GUARDED_BY(running_);
  std::deque<std::string> outbox_ ABSL_GUARDED_BY(running_);
  // The size of the message that is being written, if one is.
  std::optional<int64_t> writing_ ABSL_GUARDED_BY(running_);
  bool batch_posted_ ABSL_GUARDED_BY(running_) = false;
  // The status, once it is known. It is sent when the writes are done.
  std::optional<absl::Status> outcome_ ABSL_GUARDED_BY(running_);
  bool stop_settled_ ABSL_GUARDED_BY(running_) = false;
  bool finished_ ABSL_GUARDED_BY(running_) = false;
  Clock::Time client_deadline_ ABSL_GUARDED_BY(running_);  // Counts while AwaitsClient().
  // The time at which to abort the stream if a pending write still delays the status.
  Clock::Time last_write_deadline_ ABSL_GUARDED_BY(running_);
  std::optional<Clock::Alarm> timer_ ABSL_GUARDED_BY(running_);
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_RPC_CALL_H_
