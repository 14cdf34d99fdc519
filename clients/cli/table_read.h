#ifndef APIMETA_CLIENTS_CLI_TABLE_READ_H_
#define APIMETA_CLIENTS_CLI_TABLE_READ_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "clients/cli/api_tables.h"
#include "clients/cli/progress.h"

namespace apimeta::cli {

// One read, which tells the user of its progress, requests, warnings and differences.
class TableRead {
 public:
  // `tables` must outlive the read.
  TableRead(const ApiTables& tables, v1::ReadRowsRequest request);

  // Gives the next batch to `take`, which may write to the terminal. False after the last.
  absl::StatusOr<bool> Next(absl::FunctionRef<absl::Status(const v1::ReadRowsResponse&)> take);

  // Gives all the batches to `take`, and returns the checkpoint from the summary.
  absl::StatusOr<std::string> ReadAll(
      absl::FunctionRef<absl::Status(const v1::ReadRowsResponse&)> take);

  // "23 rows from 5 requests".
  std::string Counts() const;

 private:
  void TellDifferences(const v1::ReadSummary& summary) const;

  const ApiTables& tables_;
  const Report report_;
  absl::StatusOr<std::unique_ptr<RowStream>> stream_;
  v1::ReadRowsResponse batch_;
  int64_t rows_ = 0;
  int64_t requests_ = 0;
  Progress progress_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_TABLE_READ_H_
