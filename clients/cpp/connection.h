#ifndef APIMETA_CLIENTS_CPP_CONNECTION_H_
#define APIMETA_CLIENTS_CPP_CONNECTION_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace apimeta {

// Certificates and keys are PEM text.
struct Tls {
  // The authorities to trust. Empty trusts gRPC's default roots.
  std::string ca;
  // The client's own, for mutual TLS.
  std::string cert;
  std::string key;
  // The name that the server's certificate must have, if not that of the address.
  std::string server_name;
};

// How to reach a server.
struct Connection {
  // HOST:PORT, or any gRPC target. Calls take turns among the addresses that it stands for.
  std::string address;
  // Plaintext without it.
  std::optional<Tls> tls;
  // A bearer token, if the server wants one.
  std::string token;
  // Lets the token leave this machine without TLS, as where a service mesh encrypts.
  bool allow_plaintext_token = false;
};

// Whether a gRPC target is on this machine, judged by its text: "localhost", loopback addresses
// and Unix sockets are. What any other name resolves to can change.
bool IsLoopback(std::string_view address);

// Fails for a token that no header can hold, and with PERMISSION_DENIED for one that would cross
// a network in plaintext. No message repeats the token.
absl::Status CheckToken(const Connection& connection);

// What errors call the members of a Tls, such as the paths of their files.
struct TlsNames {
  std::string_view ca = "Tls::ca";
  std::string_view cert = "Tls::cert";
  std::string_view key = "Tls::key";
};

// Fails for a damaged certificate, and for a key that is encrypted or not the certificate's.
absl::Status CheckTls(const Tls& tls, const TlsNames& names = {});

// The token in the text of a file or a variable, without a byte order mark or the space around it.
std::string TrimToken(std::string_view text);

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_CONNECTION_H_
