#ifndef APIMETA_CORE_OUTPUT_OUTPUT_H_
#define APIMETA_CORE_OUTPUT_OUTPUT_H_

#include <cstddef>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/job.pb.h"
#include "core/model/api.h"

namespace apimeta {

// A batch is closed once it has this many bytes. One more record then keeps it near 256 KiB.
inline constexpr size_t kBatchBytes = size_t{224} << 10;

// Sets the counts that every summary of a single source has.
template <typename Summary>
void SetCommonCounts(const Api& api, Summary& summary) {
  summary.set_documents(api.document_count);
  summary.set_paths(api.paths.size());
  summary.set_diagnostics(api.diagnostics.count());
  summary.set_warnings(api.diagnostics.warnings());
}

// One kind of result. A Job calls its methods in this order.
class Output {
 public:
  virtual ~Output() = default;

  virtual ReadOptions read_options() = 0;

  // Takes the model of each source, which outlives the output.
  virtual absl::Status Start(std::span<Api* const> apis) = 0;

  // Replaces `bytes` by a v1::JobBatch. Returns whether it is the last one, which has the summary.
  virtual absl::StatusOr<bool> WriteBatch(std::string& bytes) = 0;
};

// An output that makes its batches as messages.
class MessageOutput : public Output {
 public:
  absl::StatusOr<bool> WriteBatch(std::string& bytes) final {
    v1::JobBatch batch;
    absl::StatusOr<bool> is_last = FillBatch(batch);
    bytes = batch.SerializeAsString();
    return is_last;
  }

 private:
  virtual absl::StatusOr<bool> FillBatch(v1::JobBatch& batch) = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OUTPUT_OUTPUT_H_
