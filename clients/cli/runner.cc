#include "clients/cli/runner.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "clients/cli/credentials.h"
#include "clients/cli/progress.h"
#include "core/base/error.h"
#include "core/base/message_arena.h"

namespace apimeta::cli {
namespace {

absl::StatusOr<Client> Connect(const CommonOptions& options) {
  APIMETA_ASSIGN_OR_RETURN(const Connection connection,
                           ReadConnection(options.server, options.connection));
  return Client::Connect(connection);
}

int64_t MaxMemoryBytesOf(const CommonOptions& options) {
  return options.max_memory_bytes.value_or(
      8 * std::max(options.limits.max_call_bytes, Limits().max_call_bytes));
}

// Calls `run` with `on_batch`, and reports progress meanwhile. An error that is not the handler's
// is put in the command's terms.
template <typename Batch>
absl::Status WithProgress(const Report& report, absl::FunctionRef<absl::Status(Batch)> on_batch,
                          const Runner& runner, const auto& run) {
  Progress progress(report, [](int64_t batches) {
    return batches == 0 ? "reading documents"
                        : Counted(batches, "batch", "batches") + " of the result so far";
  });
  absl::Status handled;
  const absl::Status done = run([&](Batch batch) {
    progress.OnBatch([&] { handled = on_batch(std::forward<Batch>(batch)); });
    return handled;
  });
  return handled.ok() ? runner.Explain(done) : done;
}

CallOptions CallOptionsOf(const CommonOptions& options) {
  CallOptions call;
  if (options.deadline_seconds) call.deadline = absl::Seconds(*options.deadline_seconds);
  call.retries = options.connection.retries.value_or(call.retries);
  return call;
}

// Adds what the user of --server needs to know.
absl::Status ExplainRemote(absl::Status status, const std::string& address) {
  const v1::ErrorReason reason = ReasonOf(status);
  if (reason == v1::ERROR_REASON_LIMIT_EXCEEDED) {
    return Error(reason, absl::StrCat(status.message(), " That is a flag of the server."));
  }
  if (reason == v1::ERROR_REASON_TOKEN_REQUIRED) {
    return Error(reason, absl::StrCat(status.message(),
                                      " The command takes it from --token-file or APIMETA_TOKEN."));
  }
  if (reason == v1::ERROR_REASON_UNSPECIFIED &&
      (absl::IsUnavailable(status) || absl::IsUnimplemented(status))) {
    return absl::UnavailableError(absl::StrCat(
        "No apimeta server answers at ", address,
        ". Check the address, the --tls flags and whether the server wants a client certificate "
        "(--tls-cert), or leave out --server to do the work here. (",
        status.message(), ")"));
  }
  return status;
}

}  // namespace

CommonOptions WithLongCalls(CommonOptions common) {
  constexpr int64_t kWeekSeconds = int64_t{7} * 24 * 3600;
  if (common.limits.call_timeout_seconds == Limits().call_timeout_seconds)
    common.limits.call_timeout_seconds = kWeekSeconds;
  return common;
}

Runner::Runner(const CommonOptions& options, std::stop_token stop)
    : address_(options.server), call_options_(CallOptionsOf(options)), stop_(std::move(stop)) {
  if (address_.empty()) {
    local_server_ = std::make_unique<InProcessServer>(options.limits, MaxMemoryBytesOf(options));
  } else {
    client_ = Connect(options);
  }
}

absl::Status Runner::Run(v1::JobRequest request, absl::Span<const Resolver> resolvers,
                         const Report& report, Client::BatchHandler on_batch) const {
  if (local_server_) {
    MessageArena<v1::JobBatch> arena;
    return RunSerialized(std::move(request), resolvers, report, [&](const std::string& bytes) {
      v1::JobBatch& batch = arena.Renew();
      return batch.ParseFromString(bytes) ? on_batch(batch)
                                          : absl::InternalError("A batch is malformed.");
    });
  }
  APIMETA_RETURN_IF_ERROR(client_.status());
  return WithProgress(report, on_batch, *this, [&](Client::BatchHandler handle) {
    return client_->Run(std::move(request), resolvers, handle, CallOptionsFor(report));
  });
}

absl::Status Runner::RunSerialized(v1::JobRequest request, absl::Span<const Resolver> resolvers,
                                   const Report& report, SerializedBatchHandler on_batch) const {
  if (!local_server_) {
    return Run(std::move(request), resolvers, report,
               [&](const v1::JobBatch& batch) { return on_batch(batch.SerializeAsString()); });
  }
  return WithProgress(report, on_batch, *this, [&](SerializedBatchHandler handle) {
    return RunLocalJob(local_server_->service(), std::move(request), resolvers,
                       absl::Now() + call_options_.deadline, stop_, handle);
  });
}

absl::StatusOr<std::unique_ptr<RowStream>> Runner::ReadRows(v1::ReadRowsRequest request,
                                                            const Report& report) const {
  if (local_server_) {
    APIMETA_ASSIGN_OR_RETURN(std::shared_ptr<grpc::Channel> channel, local_server_->Channel());
    // It has the usual retries, so that a read goes on in a new call when one has had its time.
    return Client(std::move(channel))
        .ReadRows(std::move(request), {.deadline = call_options_.deadline});
  }
  APIMETA_RETURN_IF_ERROR(client_.status());
  return client_->ReadRows(std::move(request), CallOptionsFor(report));
}

CallOptions Runner::CallOptionsFor(const Report& report) const {
  CallOptions call = call_options_;
  call.on_retry = [&report, told = false](const absl::Status& failure) mutable {
    if (std::exchange(told, true)) return;
    report.Note(ReasonOf(failure) == v1::ERROR_REASON_SERVER_BUSY
                    ? "the server is busy; trying again"
                    : "no connection to the server; trying again");
  };
  return call;
}

absl::Status Runner::Explain(absl::Status done) const {
  if (absl::IsDeadlineExceeded(done) && call_options_.deadline != absl::InfiniteDuration()) {
    return absl::DeadlineExceededError(absl::StrCat("The job was not done in ",
                                                    absl::ToInt64Seconds(call_options_.deadline),
                                                    " s. Raise --deadline-seconds."));
  }
  if (absl::IsResourceExhausted(done) && ReasonOf(done) == v1::ERROR_REASON_UNSPECIFIED) {
    // gRPC refuses a first message that is far too large before the service sees it.
    done = Error(
        v1::ERROR_REASON_LIMIT_EXCEEDED,
        absl::StrCat("The request is too large (", done.message(), "). Raise --max-call-bytes."));
  }
  return address_.empty() ? done : ExplainRemote(std::move(done), address_);
}

}  // namespace apimeta::cli
