#ifndef APIMETA_CLIENTS_CPP_BATCH_LEDGER_H_
#define APIMETA_CLIENTS_CPP_BATCH_LEDGER_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/job.pb.h"

namespace apimeta {

// Remembers a hash of each batch that the caller has had. A later attempt must repeat them all
// before it adds any, so the caller ends up with exactly the result of the last attempt.
class BatchLedger {
 public:
  // The next batch is the first of a result.
  void StartAttempt() { position_ = 0; }

  // Whether the caller has yet to see this batch. ABORTED if it saw another in its place.
  absl::StatusOr<bool> IsNew(const v1::JobBatch& batch);

 private:
  std::vector<size_t> hashes_;
  size_t position_ = 0;
  // Kept for its capacity.
  std::string bytes_;
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_BATCH_LEDGER_H_
