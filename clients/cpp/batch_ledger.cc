#include "clients/cpp/batch_ledger.h"

#include <functional>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"

namespace apimeta {

absl::StatusOr<bool> BatchLedger::IsNew(const v1::JobBatch& batch) {
  bytes_.clear();
  {
    google::protobuf::io::StringOutputStream sink(&bytes_);
    google::protobuf::io::CodedOutputStream coded(&sink);
    coded.SetSerializationDeterministic(true);
    if (!batch.SerializeToCodedStream(&coded)) return absl::InternalError("A batch is too large.");
  }
  const size_t hash = std::hash<std::string>()(bytes_);
  const size_t position = position_++;
  if (position == hashes_.size()) {
    hashes_.push_back(hash);
    return true;
  }
  if (hashes_[position] == hash) return false;
  return absl::AbortedError(
      "The call broke off, and its retry gave another result: a document or the server's version "
      "has changed. Discard what came so far, and run the job again.");
}

}  // namespace apimeta
