#ifndef APIMETA_SERVER_ADMISSION_FAIR_SHARE_H_
#define APIMETA_SERVER_ADMISSION_FAIR_SHARE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "io/clock.h"
#include "server/admission/caller.h"

// Chooses the calls to stop when the server is full. Until then no share is enforced, so a lone
// caller can use the whole server.
//
// Each function takes the calls in progress, oldest first, and gives indexes into them.

namespace apimeta {

struct Holding {
  Caller caller{};
  int64_t bytes = 0;
  Clock::Duration age{};
};

// The call to stop so that a new call of `caller` gets a slot: the youngest call of the caller that
// has the most calls. Nothing unless that caller has at least two calls more than `caller`.
std::optional<size_t> ChooseForSlot(std::span<const Holding> calls, Caller caller);

// The calls that must stop so that `calls[asker]` can have `bytes` more of `capacity`. Nothing if
// the asker itself must stop. A share is `capacity` divided by the number of callers.
//
// A caller within its share takes memory from callers above theirs. If that is not enough, any call
// may stop younger calls of its own caller, or of a caller that is above its share.
std::optional<std::vector<size_t>> ChooseForMemory(std::span<const Holding> calls, size_t asker,
                                                   int64_t bytes, int64_t capacity);

// Half of the calls, rounded down: the younger ones of the callers that have the most calls.
std::vector<size_t> ChooseHalf(std::span<const Holding> calls);

}  // namespace apimeta

#endif  // APIMETA_SERVER_ADMISSION_FAIR_SHARE_H_
