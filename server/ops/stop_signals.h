#ifndef APIMETA_SERVER_OPS_STOP_SIGNALS_H_
#define APIMETA_SERVER_OPS_STOP_SIGNALS_H_

#include <chrono>
#include <csignal>

namespace apimeta {

// Blocks SIGTERM and SIGINT, so that only Wait() and WaitFor() receive them. Create it before any
// thread starts, so that every thread inherits the mask.
class StopSignals {
 public:
  StopSignals();

  // Each consumes one signal. WaitFor() returns false if none came in time.
  void Wait() const;
  bool WaitFor(std::chrono::milliseconds time) const;

 private:
  sigset_t signals_{};
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_OPS_STOP_SIGNALS_H_
