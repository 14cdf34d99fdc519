#ifndef APIMETA_SERVER_ADMISSION_ADMISSION_H_
#define APIMETA_SERVER_ADMISSION_ADMISSION_H_

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "io/clock.h"
#include "io/mutex.h"
#include "server/admission/caller.h"
#include "server/admission/fair_share.h"

namespace apimeta {

// What all calls may use together. Each member is the server flag of the same name.
struct Capacity {
  int64_t max_calls = std::numeric_limits<int64_t>::max();
  int64_t max_memory_bytes = std::numeric_limits<int64_t>::max();
};

// Decides which calls may run, and keeps account of their memory. Thread-safe.
//
// No call waits for a slot or for memory. When they run out, either other calls are stopped to make
// room or the call itself is refused, by the rules of fair_share.h.
class Admission {
 public:
  // Older calls have lower tickets. The methods ignore a ticket that is not in use.
  using Ticket = uint64_t;
  // Ends a call soon, with this status. It must neither block nor call the Admission.
  using Stop = std::function<void(absl::Status)>;

  struct Load {
    int64_t calls = 0;
    int64_t memory_bytes = 0;
  };

  // `clock` must outlive the admission.
  explicit Admission(Capacity capacity = {}, Clock& clock = Clock::System())
      : capacity_(capacity), clock_(clock) {}

  absl::StatusOr<Ticket> Admit(Caller caller, Stop stop);
  // Adds to the call's account, or with negative `bytes` takes from it. On an error the call has
  // been told to stop.
  absl::Status Charge(Ticket ticket, int64_t bytes);
  // The call has freed its memory and will take no more. It still counts as a call.
  void Release(Ticket ticket);
  void Leave(Ticket ticket);

  // Reports whether the process's measured memory exceeds its bound. While it does, no call is
  // admitted, and each report stops half of the calls that hold memory.
  void ReportOverrun(bool overrun);

  // Admits no more calls, and waits for those in progress. At `deadline` it stops the rest.
  // Gives the time at which the last call ended.
  Clock::Time Drain(Clock::Time deadline);
  // Moves the deadline of Drain() to now, even before it is called.
  void CutDrainShort();

  Load load() const;

 private:
  struct Account {
    Caller caller{};
    Clock::Time admitted;
    Stop stop;
    int64_t bytes = 0;
    absl::Status verdict;  // Why it was stopped.
    bool released = false;
    bool displaced = false;  // Another call has its slot.

    bool live() const { return verdict.ok() && !released; }
    bool has_slot() const { return !displaced; }
  };

  // Some of the accounts, oldest first. `holdings[i]` describes `accounts[i]` for fair_share.h.
  struct Selection {
    std::vector<Account*> accounts;
    std::vector<Holding> holdings;
  };

  Selection Select(bool (Account::*wanted)() const) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  int64_t SlotsInUse() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // These two stop other calls if they must and may, and say whether there is room now.
  bool FindSlot(Caller caller) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  bool FindMemory(const Account& account, int64_t bytes) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::Status Evict(Account& account, absl::Status why) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::Status NeverFits() const;
  // Waits until no call is left, `deadline` comes or, if `may_be_cut`, the drain is cut short.
  void AwaitIdle(Clock::Time deadline, bool may_be_cut) ABSL_LOCKS_EXCLUDED(mutex_);

  const Capacity capacity_;
  Clock& clock_;
  mutable Mutex mutex_;
  CondVar changed_;
  std::map<Ticket, Account> accounts_ ABSL_GUARDED_BY(mutex_);
  Ticket last_ticket_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t total_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t displaced_ ABSL_GUARDED_BY(mutex_) = 0;
  // How many overruns in a row were reported while only one call was running.
  int overruns_alone_ ABSL_GUARDED_BY(mutex_) = 0;
  bool overrun_ ABSL_GUARDED_BY(mutex_) = false;
  bool draining_ ABSL_GUARDED_BY(mutex_) = false;
  bool drain_cut_short_ ABSL_GUARDED_BY(mutex_) = false;
  Clock::Time last_left_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_ADMISSION_ADMISSION_H_
