#include "clients/cpp/backoff.h"

#include <algorithm>
#include <random>

namespace apimeta {
namespace {

constexpr int kMaxUnanswered = 5;
constexpr absl::Duration kMaxPause = absl::Seconds(5);

}  // namespace

std::optional<absl::Duration> Backoff::Next(bool answered) {
  unanswered_ = answered ? 0 : unanswered_ + 1;
  if (retries_left_ <= 0 || unanswered_ >= kMaxUnanswered) return std::nullopt;
  --retries_left_;
  // Callers that were refused together must not come back together.
  std::random_device random;
  const absl::Duration pause = longest_pause_ * std::uniform_real_distribution(0.5, 1.0)(random);
  longest_pause_ = std::min(longest_pause_ * 2, kMaxPause);
  return pause;
}

}  // namespace apimeta
