#ifndef APIMETA_CLIENTS_CPP_ROW_STREAM_H_
#define APIMETA_CLIENTS_CPP_ROW_STREAM_H_

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "apimeta/v1/rows.pb.h"
#include "clients/cpp/call_options.h"

namespace apimeta {

class SharedChannel;

// The batches of one read. After a busy server or a broken connection it goes on from the last
// batch's position, so no row is lost and none comes twice. The count of retries starts again after
// each batch. Destroying it cancels the read. Not thread-safe.
//
//   std::unique_ptr<RowStream> rows = client.ReadRows(request);
//   for (v1::ReadRowsResponse batch; rows->Next(batch);) Store(batch.rows());
//   return rows->status();
class RowStream {
 public:
  ~RowStream();

  // False after the batch with the summary, or at an error.
  bool Next(v1::ReadRowsResponse& batch);
  // Once Next() is false: OK if the read is complete.
  const absl::Status& status() const { return status_; }

 private:
  friend class Client;
  struct Attempt;

  RowStream(std::shared_ptr<SharedChannel> channel, std::string token, v1::ReadRowsRequest request,
            CallOptions options, absl::Status refusal);

  std::shared_ptr<SharedChannel> channel_;
  std::string token_;
  v1::ReadRowsRequest request_;
  CallOptions options_;
  absl::Time deadline_;
  std::unique_ptr<Attempt> attempt_;
  absl::Status status_;
  bool is_whole_ = false;
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_ROW_STREAM_H_
