#include "server/rpc/call.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/wire_writer.h"
#include "io/http/url.h"

namespace apimeta {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using std::chrono::seconds;

// How long a write may go on after the call's deadline or a stop, so that the status can follow it.
constexpr seconds kLastWriteGrace(2);

const FieldDescriptor* JobFieldOfType(const Descriptor* type) {
  const Descriptor& jobs = *v1::JobRequest::descriptor();
  for (int i = 0; i < jobs.field_count(); ++i) {
    if (jobs.field(i)->message_type() == type) return jobs.field(i);
  }
  return nullptr;
}

absl::Status Violation(std::string_view message) {
  return Error(v1::ERROR_REASON_PROTOCOL_VIOLATION, message);
}

}  // namespace

Call::Call(CallEnvironment environment, Transport& transport, Caller caller,
           const Descriptor* request_type)
    : environment_(environment),
      transport_(transport),
      caller_(caller),
      reads_rows_(request_type == v1::ReadRowsRequest::descriptor()),
      has_resolver_(request_type == v1::ExtractWithResolverRequest::descriptor()),
      job_field_(JobFieldOfType(request_type)),
      deadline_(environment.clock.Now() + seconds(environment.limits.call_timeout_seconds)),
      account_(environment.admission),
      last_write_deadline_(deadline_ + kLastWriteGrace) {}

void Call::Start() {
  if (reads_rows_ && environment_.row_fetcher == nullptr) {
    Stop(Error(
        v1::ERROR_REASON_READ_FORBIDDEN,
        "This server reads no rows. Start it with --allow-rows and the hosts that it may call."));
    return;
  }
  absl::Status admitted = account_.Open(caller_, [weak = weak_from_this()](absl::Status why) {
    if (const auto self = weak.lock()) self->Stop(std::move(why));
  });
  if (!admitted.ok()) {
    Stop(std::move(admitted));
    return;
  }
  Post([this] {
    running_.AssertHeld();
    RestartClientWait();
    transport_.Read();
    return absl::OkStatus();
  });
}

void Call::Stop(absl::Status why) {
  const MutexLock lock(events_mutex_);
  if (stopped_) return;
  stop_status_ = std::move(why);
  stopped_ = true;
  // An event that is running sees `stopped_` at its next checkpoint, and then settles the stop.
  if (event_running_) return;
  environment_.stopper.Post(Caller(), [self = shared_from_this()] {
    const MutexLock running(self->running_);
    self->SettleStop();
  });
}

void Call::OnRead(int64_t bytes, Parser parse) {
  // A refused message is dropped now. Parse() then gives the reason.
  if (!account_.CountMessage(bytes).ok() || stopped_) parse = nullptr;
  Post([this, bytes, parse = std::move(parse)]() mutable {
    running_.AssertHeld();
    // Reading goes on after an error too: a client that is busy writing may read nothing till then.
    if (has_resolver_) transport_.Read();
    if (outcome_) return absl::OkStatus();
    const absl::Status status = has_resolver_ ? ReadResolverMessage(bytes, parse)
                                : reads_rows_ ? StartRead(bytes, parse)
                                              : ReadRequest(bytes, parse);
    RestartClientWait();
    return status;
  });
}

void Call::OnHalfClose() {
  Post([this] {
    running_.AssertHeld();
    if (outcome_) return absl::OkStatus();
    APIMETA_RETURN_IF_ERROR(CheckInterrupted());
    if (!has_resolver_) return Violation("The client half-closed without a request.");
    if (!job_) return Violation("The client half-closed without a message. Send `start` first.");
    return gatherer_->OnHalfClose();
  });
}

void Call::OnWritten(bool ok) {
  Post([this, ok] {
    running_.AssertHeld();
    writing_.reset();
    return ok ? absl::OkStatus() : absl::CancelledError("The client has gone.");
  });
}

void Call::OnCancelled() {
  cancelled_ = true;
  Stop(absl::CancelledError("The call was cancelled."));
}

void Call::Post(Event event) {
  const MutexLock lock(events_mutex_);
  events_.push_back(std::move(event));
  if (events_.size() > 1) return;
  environment_.workers.Post(caller_, [self = shared_from_this()] { self->RunNextEvent(); });
}

void Call::RunNextEvent() {
  const MutexLock running(running_);
  Event event;
  {
    const MutexLock lock(events_mutex_);
    event = std::move(events_.front());
    event_running_ = true;
  }
  SettleStop();
  if (!finished_) Settle(event());
  {
    const MutexLock lock(events_mutex_);
    event_running_ = false;
    events_.pop_front();
    if (!events_.empty()) {
      environment_.workers.Post(caller_, [self = shared_from_this()] { self->RunNextEvent(); });
    }
  }
  SettleStop();
}

void Call::SettleStop() {
  if (!stopped_ || finished_ || std::exchange(stop_settled_, true)) return;
  // Another call may have been given this one's slot and memory.
  last_write_deadline_ = std::min(last_write_deadline_, environment_.clock.Now() + kLastWriteGrace);
  Settle(CheckInterrupted());
}

void Call::Settle(const absl::Status& status) {
  if (!status.ok()) {
    if (!outcome_) outcome_ = absl::OkStatus();
    outcome_->Update(status);
    outbox_.clear();
    environment_.fetcher.Cancel(this);
  }
  // At once, since a client that does not read may put off the finish.
  if (outcome_) {
    // A read that ends well, as at its limit, may still have requests open.
    if (rows_) environment_.row_fetcher->Cancel(this);
    rows_.reset();
    gatherer_.reset();
    job_.reset();
    account_.EndJob();
  }
  if (absl::Status charged = ChargeOutgoing(); !charged.ok() && status.ok()) {
    Settle(charged);
  } else {
    Proceed();
  }
}

absl::Status Call::ChargeOutgoing() {
  int64_t bytes = writing_.value_or(0);
  for (const std::string& message : outbox_) bytes += std::ssize(message);
  return account_.CountOutgoing(bytes);
}

void Call::Proceed() {
  if (!writing_ && !outbox_.empty()) {
    writing_ = std::ssize(outbox_.front());
    transport_.Write(std::move(outbox_.front()));
    outbox_.pop_front();
  }
  if (outcome_ && !writing_) {
    finished_ = true;
    timer_.reset();
    account_.Close();
    transport_.Finish(*outcome_);
    // Events that still wait for a worker may hold messages and fetched documents.
    const MutexLock lock(events_mutex_);
    for (Event& event : events_) event = nullptr;
    return;
  }
  // One batch is made while the one before it is being written, and no more.
  const bool is_ready = rows_ ? rows_->ready() : gatherer_ && gatherer_->ready();
  if (!outcome_ && is_ready && outbox_.empty() && !batch_posted_) {
    batch_posted_ = true;
    Post([this] {
      running_.AssertHeld();
      return MakeBatch();
    });
  }
  SetTimer();
}

void Call::SetTimer() {
  Clock::Time time = outcome_ ? last_write_deadline_ : deadline_;
  if (AwaitsClient()) time = std::min(time, client_deadline_);
  // A timer that fires early does no harm, and so is left alone.
  if (cancelled_ || (timer_ && timer_->time() <= time)) return;
  timer_.emplace(environment_.clock, time, [weak = weak_from_this()] {
    const auto self = weak.lock();
    if (!self) return;
    self->Post([call = self.get()] {
      call->running_.AssertHeld();
      return call->OnTimer();
    });
  });
}

absl::Status Call::OnTimer() {
  timer_.reset();
  if (outcome_ && environment_.clock.Now() >= last_write_deadline_) {
    cancelled_ = true;
    transport_.Abort();
  }
  if (AwaitsClient() && environment_.clock.Now() >= client_deadline_) {
    const std::string awaited =
        job_ ? absl::StrCat("answer for ", QuotedUri(*gatherer_->awaited_uri())) : "first message";
    return LimitError(absl::StrCat("The wait for the client's ", awaited),
                      environment_.limits.fetch_timeout_seconds, "seconds",
                      "--fetch-timeout-seconds");
  }
  return CheckInterrupted();
}

bool Call::AwaitsClient() const {
  return has_resolver_ && !outcome_ && (!job_ || gatherer_->awaited_uri() != nullptr);
}

void Call::RestartClientWait() {
  client_deadline_ = environment_.clock.Now() + seconds(environment_.limits.fetch_timeout_seconds);
}

absl::Status Call::CheckInterrupted() const {
  if (stopped_) {
    const MutexLock lock(events_mutex_);
    return stop_status_;
  }
  if (environment_.clock.Now() < deadline_) return absl::OkStatus();
  if (has_advanced_) {
    return Error(v1::ERROR_REASON_SERVER_BUSY,
                 "The read is not whole, and this call has had its --call-timeout-seconds. Call "
                 "again with the position of the last batch.");
  }
  return LimitError("The call", environment_.limits.call_timeout_seconds, "seconds",
                    "--call-timeout-seconds");
}

absl::Status Call::Parse(Parser& parse, Message& message) const {
  APIMETA_RETURN_IF_ERROR(CheckInterrupted());
  const bool parsed = std::exchange(parse, nullptr)(message);
  APIMETA_RETURN_IF_ERROR(CheckInterrupted());  // A parser gives up on a call that is stopped.
  if (parsed) return absl::OkStatus();
  return Error(v1::ERROR_REASON_INVALID_REQUEST,
               absl::StrCat("The message is not a valid ", message.GetTypeName(),
                            ". Every string must be UTF-8: send other documents as `content`."));
}

absl::Status Call::ReadRequest(int64_t bytes, Parser& parse) {
  v1::JobRequest request;
  APIMETA_RETURN_IF_ERROR(
      Parse(parse, *v1::JobRequest::GetReflection()->MutableMessage(&request, job_field_)));
  return StartJob(bytes, std::move(request));
}

absl::Status Call::ReadResolverMessage(int64_t bytes, Parser& parse) {
  v1::ExtractWithResolverRequest message;
  APIMETA_RETURN_IF_ERROR(Parse(parse, message));
  if (!job_) {
    if (!message.has_start()) return Violation("The first message must be `start`.");
    return StartJob(bytes, std::move(*message.mutable_start()));
  }
  if (message.has_start()) return Violation("A second `start` came. Make one call for each job.");
  if (!message.has_answer()) return Violation("A message is empty. After `start`, set `answer`.");
  return gatherer_->OnAnswer(message.answer());
}

absl::Status Call::OnCheckpoint(int64_t bytes_held) {
  APIMETA_RETURN_IF_ERROR(CheckInterrupted());
  return account_.CountJob(bytes_held);
}

absl::Status Call::StartJob(int64_t bytes, v1::JobRequest request) {
  account_.HandToJob(bytes);
  APIMETA_ASSIGN_OR_RETURN(job_, Job::Create(std::move(request), environment_.limits,
                                             std::bind_front(&Call::OnCheckpoint, this)));
  Gatherer::Outlets outlets{.fetch = std::bind_front(&Call::StartFetch, this),
                            .hand_over = std::bind_front(&CallAccount::HandToJob, &account_)};
  if (has_resolver_) {
    outlets.ask = [this](v1::DocumentRequests questions) {
      running_.AssertHeld();
      v1::ExtractWithResolverResponse response;
      *response.mutable_needed() = std::move(questions);
      outbox_.push_back(response.SerializeAsString());
      RestartClientWait();
    };
  }
  return gatherer_.emplace(*job_, environment_.limits, std::move(outlets)).Start();
}

void Call::StartFetch(const Gatherer::Key& key, FetchRequest request) {
  request.charge = [self = shared_from_this()](int64_t bytes) {
    return self->account_.CountFetchedBytes(bytes);
  };
  environment_.fetcher.Start(
      this, std::move(request), [self = shared_from_this(), key](FetchResult result) {
        self->account_.CountFetch(result.ok());
        self->Post([call = self.get(), key, result = std::move(result)]() mutable {
          call->running_.AssertHeld();
          if (call->outcome_) return absl::OkStatus();
          APIMETA_RETURN_IF_ERROR(call->CheckInterrupted());
          return call->gatherer_->OnFetched(key, std::move(result));
        });
      });
}

absl::Status Call::StartRead(int64_t bytes, Parser& parse) {
  v1::ReadRowsRequest request;
  APIMETA_RETURN_IF_ERROR(Parse(parse, request));
  account_.HandToJob(bytes);
  RowFeed::Outlets outlets = {
      .call = std::bind_front(&Call::StartApiCall, this),
      .resume = [this](uint64_t tag) { environment_.row_fetcher->Resume(this, tag); },
      // Each open request keeps the call alive, through its callback.
      .charge = std::bind_front(&CallAccount::CountFetchedBytes, &account_),
      .hand_over = std::bind_front(&CallAccount::HandToJob, &account_)};
  APIMETA_ASSIGN_OR_RETURN(
      rows_, RowFeed::Open(request, environment_.limits, std::bind_front(&Call::OnCheckpoint, this),
                           environment_.clock, std::move(outlets)));
  return absl::OkStatus();
}

void Call::StartApiCall(ApiCall call) {
  const uint64_t tag = call.tag;
  environment_.row_fetcher->Start(
      this, std::move(call), [self = shared_from_this(), tag](absl::StatusOr<ApiAnswer> answer) {
        if (!answer.ok() || !answer->continues)
          self->account_.CountFetch(answer.ok() && answer->fault.empty() && answer->status < 400);
        self->Post([call = self.get(), tag, answer = std::move(answer)]() mutable {
          call->running_.AssertHeld();
          if (call->outcome_) return absl::OkStatus();
          APIMETA_RETURN_IF_ERROR(call->CheckInterrupted());
          return answer.ok() ? call->rows_->OnAnswer(tag, *std::move(answer)) : answer.status();
        });
      });
}

absl::Status Call::MakeRows() {
  std::string batch;
  APIMETA_ASSIGN_OR_RETURN(const rows::Reader::Outcome outcome, rows_->NextBatch(batch));
  if (outcome == rows::Reader::Outcome::kDone) outcome_ = absl::OkStatus();
  if (outcome == rows::Reader::Outcome::kBatch) outbox_.push_back(std::move(batch));
  has_advanced_ = rows_->has_advanced();
  return absl::OkStatus();
}

absl::Status Call::MakeBatch() {
  batch_posted_ = false;
  if (outcome_) return absl::OkStatus();
  APIMETA_RETURN_IF_ERROR(CheckInterrupted());
  if (rows_) return MakeRows();
  if (job_->needs_documents()) return gatherer_->Resume();
  std::string batch;
  APIMETA_ASSIGN_OR_RETURN(const bool made, job_->NextSerializedBatch(batch));
  if (!made) {
    outcome_ = absl::OkStatus();
  } else if (job_field_) {
    outbox_.emplace_back(WithoutWireHeader(batch));
  } else {
    outbox_.push_back(absl::StrCat(
        WireHeader(v1::ExtractWithResolverResponse::kBatchFieldNumber, batch.size()), batch));
  }
  return absl::OkStatus();
}

}  // namespace apimeta
