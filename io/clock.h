#ifndef APIMETA_IO_CLOCK_H_
#define APIMETA_IO_CLOCK_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <thread>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/functional/any_invocable.h"
#include "io/mutex.h"

namespace apimeta {

// Tells the time and rings alarms. Code with a timeout or a pause takes a Clock, so that its tests
// can give it a FakeClock and need not sleep. Thread-safe.
class Clock {
 public:
  using Time = std::chrono::steady_clock::time_point;
  using Duration = std::chrono::steady_clock::duration;

  // Destroying an alarm cancels it. If its callback is running on another thread, the destructor
  // waits for it, so hold no lock that the callback takes.
  class Alarm {
   public:
    // `ring` runs on the clock's thread, at `time` or soon after, and must not block.
    Alarm(Clock& clock, Time time, absl::AnyInvocable<void()> ring);
    Alarm(const Alarm&) = delete;
    ~Alarm();

    Time time() const { return key_.first; }

   private:
    Clock& clock_;
    std::pair<Time, uint64_t> key_;
  };

  // The machine's steady clock, which is never destroyed. Its thread starts with the first alarm.
  static Clock& System();

  Time Now() const { return frozen_ ? frozen_now_.load() : std::chrono::steady_clock::now(); }

 protected:
  explicit Clock(bool frozen) : frozen_(frozen) {}
  ~Clock();

  // Moves a frozen clock on, and returns when the alarms that are then due have rung.
  void Advance(Duration time);
  // Waits until an alarm is set for at most `horizon` from now, and gives how far off it is.
  Duration AwaitAlarm(Duration horizon);

 private:
  void RingAlarms();
  // How long until the first alarm, if there is one.
  std::optional<Duration> TimeToAlarm() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const bool frozen_;
  std::atomic<Time> frozen_now_;
  Mutex mutex_;
  CondVar changed_;
  std::map<std::pair<Time, uint64_t>, absl::AnyInvocable<void()>> alarms_ ABSL_GUARDED_BY(mutex_);
  uint64_t alarms_made_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t ringing_ ABSL_GUARDED_BY(mutex_) = 0;  // The alarm's number, or 0.
  bool stopping_ ABSL_GUARDED_BY(mutex_) = false;
  std::thread thread_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace apimeta

#endif  // APIMETA_IO_CLOCK_H_
