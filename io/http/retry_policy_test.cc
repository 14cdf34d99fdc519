#include "io/http/retry_policy.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <set>

namespace apimeta {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;
using testing::AllOf;
using testing::Ge;
using testing::Le;
using testing::Optional;

auto Between(milliseconds least, milliseconds most) { return Optional(AllOf(Ge(least), Le(most))); }

TEST(RetryPolicyTest, KnowsWhichFaultsPass) {
  for (const long status : {408, 425, 429, 500, 502, 503, 504, 522}) {
    EXPECT_TRUE(IsTransientStatus(status)) << status;
  }
  for (const long status : {200, 304, 400, 401, 403, 404, 410, 501, 505, 511}) {
    EXPECT_FALSE(IsTransientStatus(status)) << status;
  }
  EXPECT_TRUE(IsTransientError(CURLE_RECV_ERROR));
  EXPECT_FALSE(IsTransientError(CURLE_PEER_FAILED_VERIFICATION));
  EXPECT_FALSE(IsTransientError(CURLE_COULDNT_RESOLVE_HOST));
}

TEST(RetryPolicyTest, ThreePausesDouble) {
  RetryPolicy policy;
  EXPECT_THAT(policy.PauseAfter({}), Between(milliseconds(200), milliseconds(300)));
  EXPECT_THAT(policy.PauseAfter({}), Between(milliseconds(400), milliseconds(600)));
  EXPECT_THAT(policy.PauseAfter({}), Between(milliseconds(800), milliseconds(1200)));
  EXPECT_EQ(policy.PauseAfter({}), std::nullopt);
}

TEST(RetryPolicyTest, PausesVaryEvenWithRetryAfter) {
  std::set<Clock::Duration> pauses;
  for (int i = 0; i < 20; ++i) {
    const auto pause = RetryPolicy().PauseAfter({.retry_after = seconds(7)});
    ASSERT_THAT(pause, Between(seconds(7), milliseconds(7100)));
    pauses.insert(*pause);
  }
  EXPECT_GT(pauses.size(), 10);
}

TEST(RetryPolicyTest, NoPauseOutlastsTheTimeout) {
  EXPECT_FALSE(RetryPolicy().PauseAfter({.time_left = milliseconds(200)}));
  EXPECT_FALSE(RetryPolicy().PauseAfter({.retry_after = seconds(5), .time_left = seconds(5)}));
  EXPECT_FALSE(RetryPolicy().PauseAfter({.retry_after = seconds::max(), .time_left = seconds(5)}));
}

TEST(RetryPolicyTest, CrowdingUsesNoRetry) {
  RetryPolicy policy;
  for (int i = 0; i < 99; ++i) ASSERT_TRUE(policy.PauseAfter({.crowded = true}));
  EXPECT_THAT(policy.PauseAfter({}), Between(milliseconds(3200), milliseconds(4800)));
}

}  // namespace
}  // namespace apimeta
