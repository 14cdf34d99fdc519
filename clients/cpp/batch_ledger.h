#ifndef APIMETA_CLIENTS_CPP_BATCH_LEDGER_H_
#define APIMETA_CLIENTS_CPP_BATCH_LEDGER_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/job.pb.h"

namespace apimeta {

// Remembers a hash of each batch that the caller has received. A later attempt must repeat them all
// before it adds any, so the caller ends up with exactly the result of the last attempt.
class BatchLedger {
 public:
  // Call it when an attempt starts, before its first batch.
  void StartAttempt() { position_ = 0; }

  // Whether the caller has yet to see this batch. ABORTED if an earlier attempt gave a different
  // batch at this position.
  absl::StatusOr<bool> IsNew(const v1::JobBatch& batch);

 private:
  std::vector<size_t> hashes_;
  size_t position_ = 0;
  // A buffer that is reused for each batch.
  std::string bytes_;
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_BATCH_LEDGER_H_
