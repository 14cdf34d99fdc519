#ifndef APIMETA_SERVER_RPC_LOCAL_CALL_H_
#define APIMETA_SERVER_RPC_LOCAL_CALL_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/time/time.h"
#include "apimeta/v1/resolver.pb.h"
#include "io/mutex.h"
#include "server/rpc/call.h"

namespace apimeta {

// A call of ExtractWithResolver within one process. It spares gRPC's start-up, and hands each
// response over without copying or parsing it. One thread may send while another receives.
class LocalCall final : private Transport {
 public:
  // The call ends with DEADLINE_EXCEEDED if a response is still to be received at `deadline`.
  LocalCall(CallEnvironment environment, absl::Time deadline);
  // Cancels it, and waits for its end.
  ~LocalCall() override;

  // Waits until the call takes the message. False if the call is over.
  bool Send(const v1::ExtractWithResolverRequest& message);
  // Waits for a serialised ExtractWithResolverResponse. Nothing once the call is over.
  std::optional<std::string> Receive();
  // Ends the call with the error `why`, unless it is over.
  void Cancel(absl::Status why);
  // Waits for the call's end, and drops what has not been received.
  absl::Status AwaitStatus();

 private:
  void Read() override;
  void Write(std::string message) override;
  void Abort() override;
  void Finish(const absl::Status& status) override;

  const absl::Time deadline_;
  const std::shared_ptr<Call> call_;
  Mutex mutex_;
  CondVar changed_;
  bool is_reading_ ABSL_GUARDED_BY(mutex_) = false;
  bool is_dropping_ ABSL_GUARDED_BY(mutex_) = false;
  std::optional<std::string> response_ ABSL_GUARDED_BY(mutex_);
  std::optional<absl::Status> status_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_RPC_LOCAL_CALL_H_
