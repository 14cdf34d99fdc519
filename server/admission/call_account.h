#ifndef APIMETA_SERVER_ADMISSION_CALL_ACCOUNT_H_
#define APIMETA_SERVER_ADMISSION_CALL_ACCOUNT_H_

#include <cstdint>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "io/mutex.h"
#include "server/admission/admission.h"
#include "server/admission/call_record.h"
#include "server/admission/caller.h"

namespace apimeta {

// Counts what one call takes in and holds, and charges it the memory that this costs. An error
// means that the call has been told to stop. Thread-safe.
class CallAccount {
 public:
  explicit CallAccount(Admission& admission) : admission_(admission) {}

  absl::Status Open(Caller caller, Admission::Stop stop);
  absl::Status CountMessage(int64_t bytes);
  // Negative `bytes` refunds the bytes of an attempt that failed.
  absl::Status CountFetchedBytes(int64_t bytes);
  void CountFetch(bool ok);
  // The job is taking over `bytes` of the messages and fetches. Its next CountJob() includes them,
  // so from then on they are not charged separately.
  void HandToJob(int64_t bytes);
  // `bytes_held` is the heap that the job holds now, which may be less than before.
  absl::Status CountJob(int64_t bytes_held);
  // `bytes` is the size of the messages that now wait for the client or are being written.
  absl::Status CountOutgoing(int64_t bytes);
  // The call has freed its input and its job. Only outgoing messages are charged from now on.
  void EndJob();
  void Close();

  // Copies the counts to `record`.
  void Describe(CallRecord& record) const;

 private:
  // Brings the charge in line with the counts.
  absl::Status Recharge() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  Admission& admission_;
  mutable Mutex mutex_;
  Admission::Ticket ticket_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t received_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t fetched_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t fetches_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t failed_fetches_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t handed_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  // `handed_bytes_` at the job's last report.
  int64_t input_in_job_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t job_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t outgoing_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  bool job_ended_ ABSL_GUARDED_BY(mutex_) = false;
  int64_t charge_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t peak_charge_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace apimeta

#endif  // APIMETA_SERVER_ADMISSION_CALL_ACCOUNT_H_
