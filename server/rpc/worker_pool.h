#ifndef APIMETA_SERVER_RPC_WORKER_POOL_H_
#define APIMETA_SERVER_RPC_WORKER_POOL_H_

#include <cstdint>
#include <deque>
#include <map>
#include <thread>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/any_invocable.h"
#include "io/mutex.h"
#include "server/admission/caller.h"

namespace apimeta {

// Runs tasks on a fixed number of threads. Thread-safe.
//
// A free thread goes to the caller that has the fewest running tasks, and a caller's tasks start in
// order. A task cannot be interrupted, so when all threads are busy, one spare thread serves a
// caller that has no running task.
class WorkerPool {
 public:
  using Task = absl::AnyInvocable<void()>;

  explicit WorkerPool(int threads);
  // Waits for the posted tasks.
  ~WorkerPool();

  void Post(Caller caller, Task task);

 private:
  struct Queue {
    std::deque<Task> tasks;
    int running = 0;
    uint64_t last_turn = 0;
  };
  using Queues = std::map<Caller, Queue>;

  void Work();
  // The queue whose first task may start now, or else the end.
  Queues::iterator NextQueue() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const int size_;
  Mutex mutex_;
  CondVar changed_;
  Queues queues_ ABSL_GUARDED_BY(mutex_);  // Of the callers with a task that waits or runs.
  int running_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t turns_ ABSL_GUARDED_BY(mutex_) = 0;
  bool stopping_ ABSL_GUARDED_BY(mutex_) = false;
  std::vector<std::jthread> threads_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_RPC_WORKER_POOL_H_
