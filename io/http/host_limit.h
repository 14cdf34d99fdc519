#ifndef APIMETA_IO_HTTP_HOST_LIMIT_H_
#define APIMETA_IO_HTTP_HOST_LIMIT_H_

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "io/clock.h"

namespace apimeta {

// Decides whose turn it is to send a request, so that no host gets too many at once and no owner
// (a call) keeps another waiting. It only keeps the books, and is not thread-safe.
//
// A turn is the right to have one request in flight. One owner gets at most three quarters of a
// host's turns, and a free turn goes to the owner that has the fewest there. After transient
// failures, such as a 429, an owner gets fewer turns for a while. That slows no other owner, since
// a host often limits each client separately.
class HostLimit {
 public:
  // Names a request. Of one owner's requests to a host, the lowest goes first.
  using Id = uint64_t;

  struct Options {
    int64_t per_host = 16;
    // Half of the usual limit on open files.
    int64_t in_all = 512;
  };

  // How an attempt went.
  enum class Outcome { kAnswered, kWillRetry, kGaveUp };

  explicit HostLimit(Options options) : options_(options) {}

  // Puts a request in line, for its first attempt or for a later one.
  void Queue(Id id, const void* owner, const std::string& host);
  // Gives a turn to a request in line, if one may be sent now.
  std::optional<Id> NextTurn(Clock::Time now);
  // Whether a failure of this running request may be due to its owner's other requests to the host.
  bool Crowded(Id id) const;
  // With kWillRetry, the owner gets no turn at that host before `hold_until`.
  void EndTurn(Id id, Outcome outcome, Clock::Time hold_until = {});
  // Forgets a request, in whatever state.
  void Remove(Id id);

 private:
  // The requests of one owner to one host.
  struct Lane {
    std::set<Id> waiting;
    std::set<Id> running;
    int64_t members = 0;  // With those that pause before a retry.
    int64_t width = 0;    // How many may run.
    int64_t answers = 0;  // Since `width` changed.
    uint64_t last_turn = 0;
    Clock::Time held_until;
    // A request failed for good despite slowing down, so the lane is not slowed again until the
    // host answers.
    bool hopeless = false;
  };
  using Lanes = std::map<std::pair<std::string, const void*>, Lane>;

  int64_t FullWidth() const { return options_.per_host - options_.per_host / 4; }
  bool MaySend(const Lanes::value_type& entry, Clock::Time now) const;
  void FreeTurn(Id id, Lanes::iterator lane);

  const Options options_;
  Lanes lanes_;
  std::map<Id, Lanes::iterator> lane_of_;
  std::map<std::string, int64_t> running_by_host_;
  int64_t running_ = 0;
  uint64_t turns_ = 0;
};

}  // namespace apimeta

#endif  // APIMETA_IO_HTTP_HOST_LIMIT_H_
