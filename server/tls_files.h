#ifndef APIMETA_SERVER_TLS_FILES_H_
#define APIMETA_SERVER_TLS_FILES_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"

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

// Credentials for one port. They read the files for each new connection, and keep the last set
// that worked while the files are unreadable or do not belong together.
absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> ReloadingCredentials(
    const TlsFiles& files);

}  // namespace apimeta

#endif  // APIMETA_SERVER_TLS_FILES_H_
