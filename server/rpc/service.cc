#include "server/rpc/service.h"

#include <grpc/grpc_security_constants.h>
#include <grpcpp/generic/callback_generic_service.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/support/proto_buffer_reader.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "apimeta/v1/service.grpc.pb.h"
#include "core/base/error.h"
#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"
#include "io/clock.h"
#include "server/admission/caller.h"
#include "server/admission/refusal.h"
#include "server/rpc/call.h"
#include "server/rpc/status_message.h"

namespace apimeta {
namespace {

using google::protobuf::MethodDescriptor;
using grpc::ByteBuffer;
using grpc::CallbackServerContext;

// What a request holds besides its documents.
constexpr int64_t kRequestOverheadBytes = 4 << 20;

// A client's deadline passes, and it cancels, a little before the server's copy of it does.
constexpr std::chrono::milliseconds kDeadlineSkew(100);

std::string_view ReasonName(v1::ErrorReason reason) {
  if (reason == v1::ERROR_REASON_UNSPECIFIED) return "";
  return absl::StripPrefix(v1::ErrorReason_Name(reason), "ERROR_REASON_");
}

grpc::Status ToGrpcStatus(const absl::Status& status) {
  if (status.ok()) return grpc::Status::OK;
  const std::string message(WithMessageForCaller(status).message());
  const auto code = static_cast<grpc::StatusCode>(status.code());
  const v1::ErrorReason reason = ReasonOf(status);
  if (reason == v1::ERROR_REASON_UNSPECIFIED) return {code, message};

  google::rpc::ErrorInfo info;
  info.set_domain("apimeta");
  info.set_reason(ReasonName(reason));
  google::rpc::Status details;
  details.set_code(code);
  details.set_message(message);
  details.add_details()->PackFrom(info);
  return {code, message, details.SerializeAsString()};
}

// Ends early if the call is stopped: a message of many tiny parts parses to far more than its size.
class StoppableReader final : public grpc::ProtoBufferReader {
 public:
  StoppableReader(ByteBuffer& bytes, const Call& call) : ProtoBufferReader(&bytes), call_(call) {}

  bool Next(const void** data, int* size) override {
    return !call_.stopped() && ProtoBufferReader::Next(data, size);
  }

 private:
  const Call& call_;
};

// Joins a Call to gRPC's stream of raw messages.
class Reactor final : public grpc::ServerGenericBidiReactor, public Transport {
 public:
  Reactor(const ServiceOptions& options, CallEnvironment environment,
          CallbackServerContext& context, const MethodDescriptor& method)
      : options_(options),
        context_(context),
        record_{.method = std::string(method.name()), .peer = context.peer()} {
    const absl::StatusOr<Caller> caller = Identify();
    call_ =
        std::make_shared<Call>(environment, *this, caller.value_or(Caller()), method.input_type());
    if (caller.ok()) {
      call_->Start();
    } else {
      call_->Stop(caller.status());
    }
  }

  void Read() override { StartRead(&incoming_); }
  void Write(std::string message) override {
    record_.sent_bytes += std::ssize(message);
    auto* const owned = new std::string(std::move(message));
    const grpc::Slice slice(
        owned->data(), owned->size(), [](void* text) { delete static_cast<std::string*>(text); },
        owned);
    outgoing_ = ByteBuffer(&slice, 1);
    StartWrite(&outgoing_);
  }
  void Abort() override { context_.TryCancel(); }
  void Finish(const absl::Status& status) override {
    status_ = status;
    ServerBidiReactor::Finish(ToGrpcStatus(status));
  }

  void OnReadDone(bool ok) override {
    if (ok) {
      Deliver();
    } else if (context_.IsCancelled()) {
      call_->OnCancelled();
    } else {
      call_->OnHalfClose();
    }
  }
  void OnWriteDone(bool ok) override { call_->OnWritten(ok); }
  void OnCancel() override { call_->OnCancelled(); }
  void OnDone() override {
    if (options_.on_call_end) options_.on_call_end(CompleteRecord());
    delete this;
  }

 private:
  absl::StatusOr<Caller> Identify() const {
    CallerIdentity identity{.peer = record_.peer};
    APIMETA_ASSIGN_OR_RETURN(identity.token, Authorize());
    const std::shared_ptr<const grpc::AuthContext> tls = context_.auth_context();
    if (tls) {
      for (const grpc::string_ref& pem :
           tls->FindPropertyValues(GRPC_X509_PEM_CERT_PROPERTY_NAME)) {
        identity.certificate = {pem.data(), pem.size()};
      }
    }
    return CallerOf(identity);
  }

  // Gives the call's token. One that nobody checks is ignored, since a client can make up any
  // number.
  absl::StatusOr<std::string_view> Authorize() const {
    if (!options_.authorize) return std::string_view();
    const auto header = context_.client_metadata().find("authorization");
    if (header == context_.client_metadata().end()) return options_.authorize("");
    return options_.authorize({header->second.data(), header->second.size()});
  }

  // Gives the content of `incoming_` to the call.
  void Deliver() {
    auto bytes = std::make_unique<ByteBuffer>();
    bytes->Swap(&incoming_);
    const int64_t size = bytes->Length();
    call_->OnRead(size, [bytes = std::move(bytes),
                         call = call_.get()](google::protobuf::MessageLite& message) {
      StoppableReader reader(*bytes, *call);
      return reader.status().ok() && message.ParseFromZeroCopyStream(&reader);
    });
  }

  const CallRecord& CompleteRecord() {
    // A read that fails on a broken stream can pass for a half-close.
    if (ReasonOf(status_) == v1::ERROR_REASON_PROTOCOL_VIOLATION && context_.IsCancelled()) {
      status_ = absl::CancelledError();
    }
    const bool late = std::chrono::system_clock::now() + kDeadlineSkew >= context_.deadline();
    record_.code = absl::StatusCodeToString(
        absl::IsCancelled(status_) && late ? absl::StatusCode::kDeadlineExceeded : status_.code());
    record_.reason = ReasonName(ReasonOf(status_));
    record_.refusal = RefusalCauseOf(status_);
    record_.duration = Clock::System().Now() - started_;
    call_->account().Describe(record_);
    return record_;
  }

  const Clock::Time started_ = Clock::System().Now();
  const ServiceOptions& options_;
  CallbackServerContext& context_;
  CallRecord record_;
  absl::Status status_;
  std::shared_ptr<Call> call_;
  ByteBuffer incoming_;
  ByteBuffer outgoing_;
};

std::unique_ptr<Fetcher> NewRowFetcher(const ServiceOptions& options) {
  if (!options.row_hosts) return nullptr;
  Fetcher::Options fetching = options.fetching;
  fetching.policy = *options.row_hosts;
  return std::make_unique<Fetcher>(std::move(fetching), Clock::System());
}

using Generated = v1::MetadataService;

}  // namespace

// Serves every RPC as a stream in both directions, which is the same on the wire. With the usual
// handlers gRPC would take in a whole request before its call was admitted.
//
// ExtractWithResolver is such a stream anyway, and stays with the generated service: reflection
// lists only a service that has a method of its own. The rest go to the generic service.
class Service::Handlers final
    : public Generated::WithRawCallbackMethod_ExtractWithResolver<Generated::Service>,
      public grpc::CallbackGenericService {
 public:
  Handlers(const ServiceOptions& options, CallEnvironment environment)
      : options_(options), environment_(environment) {
    const google::protobuf::ServiceDescriptor& service =
        *google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(kServiceName);
    resolver_method_ = service.FindMethodByName("ExtractWithResolver");
    for (int i = 0; i < service.method_count(); ++i) {
      const MethodDescriptor* method = service.method(i);
      if (method == resolver_method_) continue;
      MarkMethodGeneric(i);
      generic_methods_[absl::StrCat("/", kServiceName, "/", method->name())] = method;
    }
    generic_methods_[absl::StrCat("/", kRowServiceName, "/ReadRows")] =
        service.file()->pool()->FindServiceByName(kRowServiceName)->FindMethodByName("ReadRows");
  }

  using WithRawCallbackMethod_ExtractWithResolver::ExtractWithResolver;
  grpc::ServerGenericBidiReactor* ExtractWithResolver(CallbackServerContext* context) override {
    return new Reactor(options_, environment_, *context, *resolver_method_);
  }

  grpc::ServerGenericBidiReactor* CreateReactor(
      grpc::GenericCallbackServerContext* context) override {
    const auto method = generic_methods_.find(context->method());
    // The base class answers UNIMPLEMENTED.
    if (method == generic_methods_.end()) return CallbackGenericService::CreateReactor(context);
    return new Reactor(options_, environment_, *context, *method->second);
  }

  grpc::Service* row_service_entry() { return &row_service_entry_; }
  const CallEnvironment& environment() const { return environment_; }

 private:
  v1::RowService::CallbackService row_service_entry_;
  const ServiceOptions& options_;
  const CallEnvironment environment_;
  const MethodDescriptor* resolver_method_;
  absl::flat_hash_map<std::string, const MethodDescriptor*> generic_methods_;  // By path.
};

Service::Service(ServiceOptions options, Admission& admission)
    : options_(std::move(options)),
      workers_(options_.workers),
      fetcher_(options_.fetching, Clock::System()),
      row_fetcher_(NewRowFetcher(options_)),
      handlers_(std::make_unique<Handlers>(
          options_, CallEnvironment{options_.limits, Clock::System(), admission, workers_, stopper_,
                                    fetcher_, row_fetcher_.get()})) {}

Service::~Service() = default;

void Service::AddTo(grpc::ServerBuilder& builder) {
  builder.RegisterCallbackGenericService(handlers_.get());
  builder.RegisterService(handlers_.get());
  // So that reflection lists it. No client calls this host, so its calls go to the generic service.
  builder.RegisterService("reflection.invalid", handlers_->row_service_entry());
  builder.SetMaxReceiveMessageSize(std::min<int64_t>(
      options_.limits.max_call_bytes + kRequestOverheadBytes, std::numeric_limits<int>::max()));
}

std::unique_ptr<LocalCall> Service::StartLocalCall(absl::Time deadline) {
  return std::make_unique<LocalCall>(handlers_->environment(), deadline);
}

InProcessServer::InProcessServer(const Limits& limits, int64_t max_memory_bytes)
    : admission_(Capacity{.max_memory_bytes = max_memory_bytes}),
      service_({.limits = limits,
                .fetching = {.policy = AddressPolicy::AllowingAll(), .use_proxy_variables = true},
                .row_hosts = AddressPolicy::AllowingAll()},
               admission_) {}

InProcessServer::~InProcessServer() {
  if (server_) server_->Shutdown(std::chrono::system_clock::now());
}

absl::StatusOr<std::shared_ptr<grpc::Channel>> InProcessServer::Channel() {
  std::call_once(started_, [this] {
    grpc::ServerBuilder builder;
    service_.AddTo(builder);
    server_ = builder.BuildAndStart();
    if (server_) channel_ = server_->InProcessChannel(grpc::ChannelArguments());
  });
  if (!channel_) return absl::InternalError("The in-process service did not start.");
  return channel_;
}

}  // namespace apimeta
