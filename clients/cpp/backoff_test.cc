#include "clients/cpp/backoff.h"

#include "gtest/gtest.h"

namespace apimeta {
namespace {

TEST(Backoff, DoublesUpToACapAndThenGivesUp) {
  Backoff backoff(8);
  for (const int longest : {100, 200, 400, 800, 1600, 3200, 5000, 5000}) {
    const absl::Duration pause = backoff.Next(true).value_or(absl::ZeroDuration());
    EXPECT_GE(pause, absl::Milliseconds(longest / 2));
    EXPECT_LE(pause, absl::Milliseconds(longest));
  }
  EXPECT_FALSE(backoff.Next(true));
}

TEST(Backoff, GivesUpAfterFiveUnansweredAttemptsInARow) {
  Backoff backoff(100);
  for (const bool answered : {false, false, false, false, true, false, false, false, false}) {
    EXPECT_TRUE(backoff.Next(answered));
  }
  EXPECT_FALSE(backoff.Next(false));
}

}  // namespace
}  // namespace apimeta
