#ifndef APIMETA_CLIENTS_CPP_CONNECTION_H_
#define APIMETA_CLIENTS_CPP_CONNECTION_H_

#include <optional>
#include <string>

namespace apimeta {

// The names that error messages use for the members of a Tls, such as the paths of their files.
struct TlsNames {
  std::string ca = "Tls::ca";
  std::string cert = "Tls::cert";
  std::string key = "Tls::key";
};

// Certificates and keys are PEM text.
struct Tls {
  // The authorities to trust. Empty trusts gRPC's default roots.
  std::string ca;
  // The client's own certificate and key, for mutual TLS.
  std::string cert;
  std::string key;
  // The name that the server's certificate must have, if not that of the address.
  std::string server_name;
  TlsNames names = {};
};

// How to reach a server.
struct Connection {
  // HOST:PORT, or any gRPC target. Calls go round-robin to the addresses that it resolves to.
  std::string address;
  // Plaintext without it.
  std::optional<Tls> tls;
  // A bearer token, if the server wants one.
  std::string token;
  // Lets the token leave this machine without TLS, as where a service mesh encrypts.
  bool allow_plaintext_token = false;
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_CONNECTION_H_
