#ifndef APIMETA_SERVER_ADMISSION_CALLER_H_
#define APIMETA_SERVER_ADMISSION_CALLER_H_

#include <cstdint>
#include <string_view>

namespace apimeta {

// Who made a call, for sharing the server fairly. It is a hash, so that no token is kept with a
// call.
enum class Caller : uint64_t {};

// What the server has verified of a call. The first member that is not empty identifies the caller.
struct CallerIdentity {
  std::string_view token;
  std::string_view certificate;
  // As gRPC gives it: "ipv4:10.0.0.7:41822". The port does not count.
  std::string_view peer;
};

Caller CallerOf(const CallerIdentity& identity);

}  // namespace apimeta

#endif  // APIMETA_SERVER_ADMISSION_CALLER_H_
