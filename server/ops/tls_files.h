#ifndef APIMETA_SERVER_OPS_TLS_FILES_H_
#define APIMETA_SERVER_OPS_TLS_FILES_H_

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace grpc {
class ServerCredentials;
}  // namespace grpc

namespace apimeta {

// Paths of PEM files.
struct TlsFiles {
  std::string certificate;
  std::string key;
  std::string client_ca;  // Empty unless clients must have a certificate.
};

// Callbacks for when the files have changed: the new set was either loaded or refused.
struct TlsEvents {
  std::function<void(absl::Time expiry)> on_loaded;
  std::function<void()> on_refused;
};

// Credentials for one port. They read the files for each new connection, and keep the last set
// that worked while the files are unreadable, damaged or do not belong together.
absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> ReloadingCredentials(
    const TlsFiles& files, const TlsEvents& events);

}  // namespace apimeta

#endif  // APIMETA_SERVER_OPS_TLS_FILES_H_
