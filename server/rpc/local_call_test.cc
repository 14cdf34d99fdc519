#include "server/rpc/local_call.h"

#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "io/fake_clock.h"

namespace apimeta {
namespace {

constexpr char kDocument[] =
    "{openapi: 3.1.0, paths: {/pets: {get: {tags: [shop], responses: {200: {content: "
    "{application/json: {schema: {properties: {id: {type: string}}}}}}}}}}}";

v1::ExtractWithResolverRequest Start(const std::string& text) {
  v1::ExtractWithResolverRequest request;
  request.mutable_start()->mutable_catalog()->mutable_source()->set_text(text);
  return request;
}

class LocalCallTest : public testing::Test {
 public:
  CallEnvironment Environment() {
    return {limits_, clock_, admission_, workers_, stopper_, fetcher_};
  }

 private:
  FakeClock clock_;
  Admission admission_{{}, clock_};
  const Limits limits_;
  WorkerPool stopper_{1};
  WorkerPool workers_{1};
  Fetcher fetcher_{{}, clock_};
};

TEST_F(LocalCallTest, GivesTheBatchesAndThenTheStatus) {
  LocalCall call(Environment(), absl::InfiniteFuture());
  ASSERT_TRUE(call.Send(Start(kDocument)));
  v1::ExtractWithResolverResponse last;
  while (const std::optional<std::string> message = call.Receive())
    ASSERT_TRUE(last.ParseFromString(*message));
  EXPECT_EQ(last.batch().catalog().summary().datasets(), 1);
  EXPECT_EQ(call.AwaitStatus(), absl::OkStatus());
  EXPECT_FALSE(call.Send(Start(kDocument)));
}

TEST_F(LocalCallTest, GivesTheErrorOfItsJob) {
  LocalCall call(Environment(), absl::InfiniteFuture());
  ASSERT_TRUE(call.Send(Start("{openapi: ")));
  EXPECT_EQ(call.Receive(), std::nullopt);
  EXPECT_EQ(call.AwaitStatus().code(), absl::StatusCode::kInvalidArgument);
}

TEST_F(LocalCallTest, EndsAtItsDeadline) {
  LocalCall call(Environment(), absl::InfinitePast());
  EXPECT_EQ(call.Receive(), std::nullopt);
  EXPECT_EQ(call.AwaitStatus().code(), absl::StatusCode::kDeadlineExceeded);
}

TEST_F(LocalCallTest, EndsWithTheReasonForCancelling) {
  LocalCall call(Environment(), absl::InfiniteFuture());
  call.Cancel(absl::AbortedError("Stop."));
  EXPECT_EQ(call.Receive(), std::nullopt);
  EXPECT_EQ(call.AwaitStatus().code(), absl::StatusCode::kAborted);
}

TEST_F(LocalCallTest, OneThatIsDroppedUnreadHoldsNoWorker) {
  ASSERT_TRUE(LocalCall(Environment(), absl::InfiniteFuture()).Send(Start(kDocument)));
  LocalCall next(Environment(), absl::InfiniteFuture());
  ASSERT_TRUE(next.Send(Start(kDocument)));
  EXPECT_NE(next.Receive(), std::nullopt);
}

}  // namespace
}  // namespace apimeta
