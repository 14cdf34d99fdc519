#include "clients/cli/local_job.h"

#include <memory>
#include <optional>
#include <utility>

#include "clients/cpp/answerer.h"
#include "core/base/wire_writer.h"

namespace apimeta::cli {

absl::Status RunLocalJob(Service& service, v1::JobRequest request,
                         absl::Span<const Resolver> resolvers, absl::Time deadline,
                         const std::stop_token& stop, SerializedBatchHandler on_batch) {
  using Response = v1::ExtractWithResolverResponse;
  const std::unique_ptr<LocalCall> call = service.StartLocalCall(deadline);
  const std::stop_callback cancel(stop, [&call] { call->Cancel(absl::CancelledError()); });
  Answerer answerer(resolvers, [&call](const auto& answer) { return call->Send(answer); });
  v1::ExtractWithResolverRequest first;
  *first.mutable_start() = std::move(request);
  if (call->Send(first)) answerer.AskForUploads(first.start());

  while (std::optional<std::string> message = call->Receive()) {
    absl::Status handled;
    if (FirstWireField(*message) == Response::kBatchFieldNumber) {
      message->erase(0, message->size() - WithoutWireHeader(*message).size());
      handled = on_batch(*std::move(message));
    } else if (Response response; response.ParseFromString(*message)) {
      for (const v1::DocumentRequest& question : response.needed().documents())
        answerer.Ask(question);
    }
    if (handled.ok()) continue;
    call->Cancel(absl::CancelledError());
    return handled;
  }
  return call->AwaitStatus();
}

}  // namespace apimeta::cli
