#include "clients/cpp/client.h"

#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "apimeta/v1/service.grpc.pb.h"
#include "clients/cpp/answerer.h"
#include "clients/cpp/backoff.h"
#include "clients/cpp/batch_ledger.h"
#include "clients/cpp/channel.h"
#include "clients/cpp/connection_checks.h"
#include "clients/cpp/job_messages.h"
#include "clients/cpp/rpc.h"
#include "core/base/error.h"
#include "core/base/message_arena.h"
#include "grpcpp/channel.h"

namespace apimeta {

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
    : channel_(std::make_shared<SharedChannel>(connection)),
      token_(connection.token),
      secrecy_(CheckSecrecy(connection)) {}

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
    if (attempt.refused_by_handler || !MayRetry(attempt.status)) return attempt.status;
    channel_->Replace(channel);
    const std::optional<absl::Duration> pause = backoff.Next(attempt.answered);
    if (!pause || absl::Now() + *pause >= deadline) return attempt.status;
    if (options.on_retry) options.on_retry(attempt.status);
    absl::SleepFor(*pause);
  }
}

std::unique_ptr<RowStream> Client::ReadRows(v1::ReadRowsRequest request,
                                            const CallOptions& options) const {
  const v1::ApiAccess& access = request.access();
  const bool has_secret = access.credentials().ByteSizeLong() > 0 || !access.tls_key().empty();
  return std::unique_ptr<RowStream>(new RowStream(channel_, token_, std::move(request), options,
                                                  has_secret ? secrecy_ : absl::OkStatus()));
}

Client::Attempt Client::Try(const std::shared_ptr<grpc::Channel>& channel,
                            const v1::ExtractWithResolverRequest& first,
                            absl::Span<const Resolver> resolvers, BatchHandler on_batch,
                            absl::Time deadline) const {
  grpc::ClientContext context;
  Prepare(context, deadline, token_);
  const auto stream = v1::MetadataService::NewStub(channel)->ExtractWithResolver(&context);
  Answerer answerer(resolvers, [&stream](const v1::ExtractWithResolverRequest& answer) {
    return stream->Write(answer);
  });
  // If this fails the call is over, and Finish() says why.
  if (stream->Write(first)) answerer.AskForUploads(first.start());

  absl::Status handled;
  bool answered = false;
  bool whole = false;
  MessageArena<v1::ExtractWithResolverResponse> arena;
  while (handled.ok()) {
    v1::ExtractWithResolverResponse* response = &arena.Renew();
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
  auto [status, is_servers] = EndOf(stream->Finish());
  if (!handled.ok()) return {.status = handled, .refused_by_handler = true};
  // The summary proves the result whole, whatever became of the connection after it.
  if (whole) return {};
  if (status.ok()) {
    status = absl::DataLossError("The result ended without its summary, so it is not whole.");
  }
  return {.status = status, .answered = answered || is_servers};
}

}  // namespace apimeta
