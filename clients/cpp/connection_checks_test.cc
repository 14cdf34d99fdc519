#include "clients/cpp/connection_checks.h"

#include "gtest/gtest.h"

namespace apimeta {
namespace {

TEST(IsLoopback, KnowsThisMachine) {
  for (const char* address :
       {"localhost:1", "LOCALHOST", "127.0.0.1:1", "127.9.9.9:1", "[::1]:1", "dns:///localhost:1",
        "unix:/run/a", "ipv4:127.0.0.1:1,127.0.0.2:1", "ipv6:[::1]:1"}) {
    EXPECT_TRUE(IsLoopback(address)) << address;
  }
}

TEST(IsLoopback, IsNotFooledByLikenesses) {
  for (const char* address :
       {"", "api.example:1", "localhost.example:1", "127.0.0.1.example:1", "128.0.0.1:1", "[::2]:1",
        "ipv4:127.0.0.1:1,192.0.2.1:1", "dns://192.0.2.1/localhost:1", "unix.example:1"}) {
    EXPECT_FALSE(IsLoopback(address)) << address;
  }
}

TEST(CheckToken, WantsTlsOrLeaveBeyondThisMachine) {
  EXPECT_TRUE(absl::IsPermissionDenied(CheckToken({.address = "api.example:1", .token = "t"})));
  EXPECT_TRUE(CheckToken({.address = "api.example:1"}).ok());
  EXPECT_TRUE(CheckToken({.address = "api.example:1", .tls = Tls(), .token = "t"}).ok());
  EXPECT_TRUE(
      CheckToken({.address = "api.example:1", .token = "t", .allow_plaintext_token = true}).ok());
}

}  // namespace
}  // namespace apimeta
