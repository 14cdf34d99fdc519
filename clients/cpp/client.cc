#include "clients/cpp/client.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "apimeta/v1/service.grpc.pb.h"
#include "clients/cpp/answerer.h"
#include "clients/cpp/job_messages.h"
#include "core/base/error.h"
#include "google/protobuf/arena.h"
#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"
#include "grpcpp/channel.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"

namespace apimeta {
namespace {

constexpr int kConnectMilliseconds = 5000;

absl::Status FromGrpc(const grpc::Status& status) {
  google::rpc::Status details;
  if (details.ParseFromString(status.error_details())) {
    for (const google::protobuf::Any& detail : details.details()) {
      google::rpc::ErrorInfo info;
      v1::ErrorReason reason = v1::ERROR_REASON_UNSPECIFIED;
      if (detail.UnpackTo(&info) && info.domain() == "apimeta" &&
          v1::ErrorReason_Parse(absl::StrCat("ERROR_REASON_", info.reason()), &reason)) {
        return Error(reason, status.error_message());
      }
    }
  }
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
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

Client Client::ForAddress(const std::string& address) {
  grpc::ChannelArguments arguments;
  // Despite its name, this is how long gRPC lets an attempt to connect take.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kConnectMilliseconds);
  arguments.SetInt(GRPC_ARG_DNS_ARES_QUERY_TIMEOUT_MS, kConnectMilliseconds);
  return Client(grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments));
}

absl::Status Client::Run(v1::JobRequest request, absl::Span<const Resolver> resolvers,
                         BatchHandler on_batch) const {
  grpc::ClientContext context;
  const auto stream = v1::MetadataService::NewStub(channel_)->ExtractWithResolver(&context);
  Answerer answerer(resolvers, [&stream](const v1::ExtractWithResolverRequest& answer) {
    return stream->Write(answer);
  });
  {
    v1::ExtractWithResolverRequest first;
    *first.mutable_start() = std::move(request);
    // If this fails the call is over, and Finish() says why.
    if (stream->Write(first)) AskForUploads(first.start(), answerer);
  }

  absl::Status handled;
  bool whole = false;
  // A batch has thousands of strings, which an arena makes and frees several times as fast.
  std::vector<char> block(2 << 20);
  google::protobuf::Arena arena(block.data(), block.size());
  while (handled.ok()) {
    arena.Reset();
    auto* response = google::protobuf::Arena::Create<v1::ExtractWithResolverResponse>(&arena);
    if (!stream->Read(response)) break;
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
  const grpc::Status finished = stream->Finish();

  APIMETA_RETURN_IF_ERROR(handled);
  APIMETA_RETURN_IF_ERROR(FromGrpc(finished));
  if (!whole) {
    return absl::DataLossError("The result ended without its summary, so it is not whole.");
  }
  return absl::OkStatus();
}

}  // namespace apimeta
