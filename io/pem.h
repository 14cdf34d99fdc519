#ifndef APIMETA_IO_PEM_H_
#define APIMETA_IO_PEM_H_

#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"

// gRPC accepts any text as a certificate or a key, and then fails to connect without saying why.
// These checks find the fault first. Their errors give `name`, and quote none of the text.

namespace apimeta {

// Errors give the name, and quote none of the text.
struct Pem {
  std::string_view name;
  std::string_view text;
};

// Checks that there are certificates and that none is damaged. Gives when the first expires.
absl::StatusOr<absl::Time> CheckCertificates(Pem certificates);

// Checks the chain, and that `key` is the unencrypted key of its first certificate.
absl::Status CheckKeyPair(Pem chain, Pem key);

}  // namespace apimeta

#endif  // APIMETA_IO_PEM_H_
