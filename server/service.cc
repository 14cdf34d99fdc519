#include "server/service.h"

#include <grpcpp/grpcpp.h>
#include <grpcpp/support/proto_buffer_reader.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>

#include "absl/strings/strip.h"
#include "apimeta/v1/service.grpc.pb.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"
#include "server/call.h"

namespace apimeta {
namespace {

using grpc::ByteBuffer;
using grpc::CallbackServerContext;
using WriteReactor = grpc::ServerWriteReactor<ByteBuffer>;
using BidiReactor = grpc::ServerBidiReactor<ByteBuffer, ByteBuffer>;

// Trailers hold the message twice, once percent-encoded, and clients accept 8 KiB of them.
constexpr size_t kMaxStatusBytes = 1500;
// What a request holds besides its documents.
constexpr int64_t kRequestOverheadBytes = 4 << 20;

grpc::Status ToGrpcStatus(const absl::Status& status) {
  if (status.ok()) return grpc::Status::OK;
  const std::string whole = Printable(status.message());
  std::string message(CutText(whole, kMaxStatusBytes));
  if (message.size() < whole.size()) message += "...";
  const auto code = static_cast<grpc::StatusCode>(status.code());
  const v1::ErrorReason reason = ReasonOf(status);
  if (reason == v1::ERROR_REASON_UNSPECIFIED) return {code, message};

  google::rpc::ErrorInfo info;
  info.set_domain("apimeta");
  info.set_reason(absl::StripPrefix(v1::ErrorReason_Name(reason), "ERROR_REASON_"));
  google::rpc::Status details;
  details.set_code(code);
  details.set_message(message);
  details.add_details()->PackFrom(info);
  return {code, message, details.SerializeAsString()};
}

// Joins a Call to gRPC's stream of raw messages. `Stream` is WriteReactor or BidiReactor.
template <typename Stream>
class Reactor : public Stream, public Transport {
 public:
  Reactor(CallEnvironment environment, CallbackServerContext& context,
          const google::protobuf::Descriptor* request_type)
      : context_(context), call_(std::make_shared<Call>(environment, *this, request_type)) {}

  void Write(std::string message) final {
    auto* const owned = new std::string(std::move(message));
    const grpc::Slice slice(
        owned->data(), owned->size(), [](void* text) { delete static_cast<std::string*>(text); },
        owned);
    outgoing_ = ByteBuffer(&slice, 1);
    Stream::StartWrite(&outgoing_);
  }
  void Abort() final { context_.TryCancel(); }
  void Finish(const absl::Status& status) final { Stream::Finish(ToGrpcStatus(status)); }

  void OnWriteDone(bool ok) final { call_->OnWritten(ok); }
  void OnCancel() final { call_->OnCancelled(); }
  void OnDone() final { delete this; }

 protected:
  // Gives the content of `incoming_` to the call.
  void Deliver() {
    auto bytes = std::make_unique<ByteBuffer>();
    bytes->Swap(&incoming_);
    call_->OnRead([bytes = std::move(bytes)](google::protobuf::MessageLite& message) {
      grpc::ProtoBufferReader reader(bytes.get());
      return reader.status().ok() && message.ParseFromZeroCopyStream(&reader);
    });
  }

  CallbackServerContext& context_;
  const std::shared_ptr<Call> call_;
  ByteBuffer incoming_;
  ByteBuffer outgoing_;
};

class JobReactor final : public Reactor<WriteReactor> {
 public:
  JobReactor(CallEnvironment environment, CallbackServerContext& context,
             const google::protobuf::Descriptor* request_type, const ByteBuffer& request)
      : Reactor(environment, context, request_type) {
    incoming_ = request;
    call_->Start();
  }

  void Read() override { Deliver(); }
};

class ResolverReactor final : public Reactor<BidiReactor> {
 public:
  ResolverReactor(CallEnvironment environment, CallbackServerContext& context)
      : Reactor(environment, context, v1::ExtractWithResolverRequest::descriptor()) {
    call_->Start();
  }

  void Read() override { StartRead(&incoming_); }

  void OnReadDone(bool ok) override {
    if (ok) {
      Deliver();
    } else if (context_.IsCancelled()) {
      call_->OnCancelled();
    } else {
      call_->OnHalfClose();
    }
  }
};

// A new job takes a line here and a method in Handlers.
using Generated = v1::MetadataService;
using RawService =                                         //
    Generated::WithRawCallbackMethod_ExtractCatalog<       //
        Generated::WithRawCallbackMethod_ExtractStarlake<  //
            Generated::WithRawCallbackMethod_ExtractWithResolver<Generated::Service>>>;

class Handlers final : public RawService {
 public:
  explicit Handlers(CallEnvironment environment) : environment_(environment) {}

  WriteReactor* ExtractCatalog(CallbackServerContext* context, const ByteBuffer* request) override {
    return new JobReactor(environment_, *context, v1::ExtractCatalogRequest::descriptor(),
                          *request);
  }

  WriteReactor* ExtractStarlake(CallbackServerContext* context,
                                const ByteBuffer* request) override {
    return new JobReactor(environment_, *context, v1::ExtractStarlakeRequest::descriptor(),
                          *request);
  }

  BidiReactor* ExtractWithResolver(CallbackServerContext* context) override {
    return new ResolverReactor(environment_, *context);
  }

 private:
  const CallEnvironment environment_;
};

}  // namespace

Service::Service(const ServiceOptions& options)
    : limits_(options.limits),
      workers_(options.workers),
      fetcher_(options.fetch_policy, options.use_proxy_variables),
      handlers_(std::make_unique<Handlers>(CallEnvironment{limits_, workers_, fetcher_})) {}

Service::~Service() = default;

void Service::AddTo(grpc::ServerBuilder& builder) {
  builder.RegisterService(handlers_.get());
  builder.SetMaxReceiveMessageSize(std::min<int64_t>(limits_.max_call_bytes + kRequestOverheadBytes,
                                                     std::numeric_limits<int>::max()));
  // gRPC inflates a message before it compares the size with the limit.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
}

InProcessServer::InProcessServer(const ServiceOptions& options) : service_(options) {}

absl::StatusOr<std::unique_ptr<InProcessServer>> InProcessServer::Start(Limits limits) {
  std::unique_ptr<InProcessServer> started(new InProcessServer({
      .limits = limits,
      .fetch_policy = AddressPolicy::AllowingAll(),
      .use_proxy_variables = true,
  }));
  grpc::ServerBuilder builder;
  started->service_.AddTo(builder);
  started->server_ = builder.BuildAndStart();
  if (!started->server_) return absl::InternalError("The in-process service did not start.");
  started->channel_ = started->server_->InProcessChannel(grpc::ChannelArguments());
  return started;
}

InProcessServer::~InProcessServer() {
  if (server_) server_->Shutdown(std::chrono::system_clock::now());
}

}  // namespace apimeta
