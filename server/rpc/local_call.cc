#include "server/rpc/local_call.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/time/clock.h"
#include "server/rpc/status_message.h"

namespace apimeta {

LocalCall::LocalCall(CallEnvironment environment, absl::Time deadline)
    : deadline_(deadline),
      call_(std::make_shared<Call>(environment, static_cast<Transport&>(*this), Caller(),
                                   v1::ExtractWithResolverRequest::descriptor())) {
  call_->Start();
}

LocalCall::~LocalCall() {
  Cancel(absl::CancelledError());
  AwaitStatus().IgnoreError();
}

bool LocalCall::Send(const v1::ExtractWithResolverRequest& message) {
  // As from a client, so that its strings are held to UTF-8.
  std::string bytes = message.SerializeAsString();
  const MutexLock lock(mutex_);
  while (!is_reading_ && !status_) changed_.Wait(mutex_);
  if (status_) return false;
  is_reading_ = false;
  const int64_t size = std::ssize(bytes);
  call_->OnRead(size, [bytes = std::move(bytes)](google::protobuf::MessageLite& parsed) {
    return parsed.ParseFromString(bytes);
  });
  return true;
}

std::optional<std::string> LocalCall::Receive() {
  {
    const MutexLock lock(mutex_);
    while (absl::Now() < deadline_) {
      if (status_) return std::nullopt;
      if (response_) {
        call_->OnWritten(true);
        return std::exchange(response_, std::nullopt);
      }
      changed_.WaitFor(
          mutex_, absl::ToChronoNanoseconds(std::min(deadline_ - absl::Now(), absl::Hours(1))));
    }
  }
  Cancel(absl::DeadlineExceededError("The deadline has passed."));
  return std::nullopt;
}

void LocalCall::Cancel(absl::Status why) {
  {
    const MutexLock lock(mutex_);
    if (status_) return;
    call_->Stop(std::move(why));
  }
  Abort();
}

absl::Status LocalCall::AwaitStatus() {
  Abort();
  const MutexLock lock(mutex_);
  while (!status_) changed_.Wait(mutex_);
  return *status_;
}

void LocalCall::Read() {
  const MutexLock lock(mutex_);
  is_reading_ = true;
  changed_.SignalAll();
}

void LocalCall::Write(std::string message) {
  const MutexLock lock(mutex_);
  if (is_dropping_) return call_->OnWritten(false);
  response_ = std::move(message);
  changed_.SignalAll();
}

void LocalCall::Abort() {
  const MutexLock lock(mutex_);
  is_dropping_ = true;
  if (std::exchange(response_, std::nullopt)) call_->OnWritten(false);
}

void LocalCall::Finish(const absl::Status& status) {
  const MutexLock lock(mutex_);
  status_ = WithMessageForCaller(status);
  changed_.SignalAll();
}

}  // namespace apimeta
