#include "clients/cpp/client.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "apimeta/v1/service.grpc.pb.h"
#include "clients/cpp/answerer.h"
#include "clients/cpp/backoff.h"
#include "clients/cpp/batch_ledger.h"
#include "clients/cpp/channel.h"
#include "clients/cpp/connection_checks.h"
#include "clients/cpp/job_messages.h"
#include "core/base/error.h"
#include "google/protobuf/arena.h"
#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"
#include "grpcpp/channel.h"

namespace apimeta {
namespace {

// Nothing if the status does not come from the service. A newer server may have further reasons.
std::optional<v1::ErrorReason> ServersReason(const grpc::Status& status) {
  google::rpc::Status details;
  if (!details.ParseFromString(status.error_details())) return std::nullopt;
  for (const google::protobuf::Any& detail : details.details()) {
    google::rpc::ErrorInfo info;
    if (!detail.UnpackTo(&info) || info.domain() != "apimeta") continue;
    v1::ErrorReason reason = v1::ERROR_REASON_UNSPECIFIED;
    v1::ErrorReason_Parse(absl::StrCat("ERROR_REASON_", info.reason()), &reason);
    return reason;
  }
  return std::nullopt;
}

void AskForUploads(const v1::JobRequest& request, Answerer& answerer) {
  const std::vector<const v1::Source*> sources = SourcesOf(request);
  for (int i = 0; i < std::ssize(sources); ++i) {
    if (sources[i] == nullptr || sources[i]->body_case() != v1::Source::BODY_NOT_SET) continue;
    v1::DocumentRequest upload;
    upload.set_uri(sources[i]->uri());
    upload.set_source_index(i);
    answerer.Ask(std::move(upload));
  }
}

}  // namespace

struct Client::Attempt {
  absl::Status status;
  // Whether the error is that of the handler, which is never retried.
  bool refused_by_handler = false;
  // Whether an apimeta server was heard from.
  bool answered = false;
};

Client::Client(std::shared_ptr<grpc::Channel> channel)
    : channel_(std::make_shared<SharedChannel>(std::move(channel))) {}

Client::Client(const Connection& connection)
    : channel_(std::make_shared<SharedChannel>(connection)), token_(connection.token) {}

Client Client::ForAddress(const std::string& address) {
  return Client(Connection{.address = address});
}

absl::StatusOr<Client> Client::Connect(const Connection& connection) {
  APIMETA_RETURN_IF_ERROR(CheckToken(connection));
  if (connection.tls) APIMETA_RETURN_IF_ERROR(CheckTls(*connection.tls));
  return Client(connection);
}

absl::Status Client::Run(v1::JobRequest request, absl::Span<const Resolver> resolvers,
                         BatchHandler on_batch, const CallOptions& options) const {
  const absl::Time deadline = absl::Now() + options.deadline;
  v1::ExtractWithResolverRequest first;
  *first.mutable_start() = std::move(request);

  BatchLedger ledger;
  const auto on_new_batch = [&](const v1::JobBatch& batch) -> absl::Status {
    if (options.retries <= 0) return on_batch(batch);
    APIMETA_ASSIGN_OR_RETURN(const bool is_new, ledger.IsNew(batch));
    return is_new ? on_batch(batch) : absl::OkStatus();
  };
  Backoff backoff(options.retries);
  while (true) {
    ledger.StartAttempt();
    const std::shared_ptr<grpc::Channel> channel = channel_->Get();
    const Attempt attempt = Try(channel, first, resolvers, on_new_batch, deadline);
    // Unless the handler caused it, CANCELLED comes from a server in the instant that it closes.
    const bool may_retry = absl::IsUnavailable(attempt.status) || absl::IsCancelled(attempt.status);
    if (attempt.refused_by_handler || !may_retry) return attempt.status;
    channel_->Replace(channel);
    const std::optional<absl::Duration> pause = backoff.Next(attempt.answered);
    if (!pause || absl::Now() + *pause >= deadline) return attempt.status;
    if (options.on_retry) options.on_retry(attempt.status);
    absl::SleepFor(*pause);
  }
}

Client::Attempt Client::Try(const std::shared_ptr<grpc::Channel>& channel,
                            const v1::ExtractWithResolverRequest& first,
                            absl::Span<const Resolver> resolvers, BatchHandler on_batch,
                            absl::Time deadline) const {
  grpc::ClientContext context;
  if (deadline != absl::InfiniteFuture()) context.set_deadline(absl::ToChronoTime(deadline));
  if (!token_.empty()) context.AddMetadata("authorization", absl::StrCat("Bearer ", token_));
  const auto stream = v1::MetadataService::NewStub(channel)->ExtractWithResolver(&context);
  Answerer answerer(resolvers, [&stream](const v1::ExtractWithResolverRequest& answer) {
    return stream->Write(answer);
  });
  // If this fails the call is over, and Finish() says why.
  if (stream->Write(first)) AskForUploads(first.start(), answerer);

  absl::Status handled;
  bool answered = false;
  bool whole = false;
  // A batch has thousands of strings, which an arena makes and frees several times as fast.
  std::vector<char> block(2 << 20);
  google::protobuf::Arena arena(block.data(), block.size());
  while (handled.ok()) {
    arena.Reset();
    auto* response = google::protobuf::Arena::Create<v1::ExtractWithResolverResponse>(&arena);
    if (!stream->Read(response)) break;
    answered = true;
    for (const v1::DocumentRequest& question : response->needed().documents()) {
      answerer.Ask(question);
    }
    if (response->has_batch()) {
      whole = HasSummary(response->batch());
      handled = on_batch(response->batch());
    }
  }
  if (!handled.ok()) context.TryCancel();
  answerer.Stop();
  const grpc::Status end = stream->Finish();
  absl::Status status(static_cast<absl::StatusCode>(end.error_code()), end.error_message());
  const std::optional<v1::ErrorReason> reason = ServersReason(end);
  if (reason) status = WithReason(std::move(status), *reason);

  if (!handled.ok()) return {.status = handled, .refused_by_handler = true};
  // The summary proves the result whole, whatever became of the connection after it.
  if (whole) return {};
  if (status.ok()) {
    status = absl::DataLossError("The result ended without its summary, so it is not whole.");
  }
  return {.status = status, .answered = answered || reason.has_value()};
}

}  // namespace apimeta
