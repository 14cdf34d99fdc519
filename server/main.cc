#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <iostream>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "absl/log/initialize.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "server/address_policy.h"
#include "server/limit_flags.h"
#include "server/service.h"

namespace apimeta {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;
// How long calls in progress may go on after a signal to stop.
constexpr std::chrono::seconds kShutdownGrace(5);

// gRPC would take an address without a port to mean port 443.
std::string CheckListenAddress(const std::string& address) {
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  const bool valid = colon != std::string::npos && colon > 0 &&
                     absl::SimpleAtoi(address.substr(colon + 1), &port) && port <= 65535;
  return valid ? "" : "give a host and a port, such as 0.0.0.0:50051";
}

int Serve(const std::string& address, const ServiceOptions& options) {
  // Blocked before any thread starts, so that sigwait() alone sees them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGTERM);
  sigaddset(&stop_signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);

  absl::InitializeLog();
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  Service service(options);
  grpc::ServerBuilder builder;
  service.AddTo(builder);
  // Else a second server on the same port would silently take some of the connections.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  int port = 0;
  builder.AddListeningPort(address, grpc::InsecureServerCredentials(), &port);
  const std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (!server) {
    std::cerr << "apimeta-server: cannot listen on " << Printable(address)
              << ". Is the port in use? Choose another with --listen.\n";
    return kFailed;
  }
  server->GetHealthCheckService()->SetServingStatus("apimeta.v1.MetadataService", true);
  std::cerr << absl::StrCat("apimeta-server ", kVersion, " listening on ",
                            address.substr(0, address.rfind(':')), ":", port, "\n");

  int received = 0;
  sigwait(&stop_signals, &received);
  server->GetHealthCheckService()->Shutdown();
  server->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
  return 0;
}

int Main(int argc, char** argv) {
  std::string address = "127.0.0.1:50051";
  std::vector<std::string> allowed;
  ServiceOptions options;
  options.workers = std::max<int>(options.workers, std::thread::hardware_concurrency());

  CLI::App app("Serves apimeta.v1.MetadataService, which turns OpenAPI documents into metadata.",
               "apimeta-server");
  app.set_version_flag("--version", absl::StrCat("apimeta-server ", kVersion));
  app.add_option("--listen", address, "Where to listen. Port 0 picks a free one")
      ->type_name("HOST:PORT")
      ->capture_default_str()
      ->check(CheckListenAddress);
  app.add_option("--allow-fetch", allowed,
                 "Hosts, addresses or CIDR ranges to fetch from although they are not public. "
                 "Repeat the flag, or separate them with commas")
      ->type_name("HOST|CIDR")
      ->delimiter(',');
  app.add_option("--workers", options.workers,
                 "Threads that read documents and make results. Default: one a core, at least 4")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
  AddLimitFlags(app, options.limits);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongUsage;
  }

  const absl::StatusOr<AddressPolicy> policy = AddressPolicy::Allowing(allowed);
  if (!policy.ok()) {
    std::cerr << "--allow-fetch: " << Printable(policy.status().message()) << "\n";
    return kWrongUsage;
  }
  options.fetch_policy = *policy;
  return Serve(address, options);
}

}  // namespace
}  // namespace apimeta

int main(int argc, char** argv) { return apimeta::Main(argc, argv); }
