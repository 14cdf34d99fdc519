#ifndef APIMETA_SERVER_SERVE_H_
#define APIMETA_SERVER_SERVE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "server/admission/admission.h"
#include "server/ops/tls_files.h"
#include "server/rpc/service.h"

namespace apimeta {

// The server's flags. An empty string turns its feature off.
struct ServerOptions {
  std::string listen = "127.0.0.1:50051";
  std::string health_listen;
  std::string metrics_listen;
  TlsFiles tls;
  std::string token_file;
  Capacity capacity{.max_calls = 256, .max_memory_bytes = int64_t{1} << 30};
  int64_t drain_delay_seconds = 0;
  int64_t drain_seconds = 30;
  int64_t max_connection_age_seconds = 0;
  ServiceOptions service;
  // Environment variables that look mistyped, to warn of after the start-up message.
  std::vector<std::string> unknown_variables;
};

// Serves until SIGTERM or SIGINT, and then drains, which a second signal cuts short. An error says
// why it could not start. Call it before any thread starts.
absl::Status Serve(const ServerOptions& options);

}  // namespace apimeta

#endif  // APIMETA_SERVER_SERVE_H_
