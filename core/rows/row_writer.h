#ifndef APIMETA_CORE_ROWS_ROW_WRITER_H_
#define APIMETA_CORE_ROWS_ROW_WRITER_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/rows.pb.h"
#include "core/rows/row.h"
#include "core/rows/value_writer.h"

namespace apimeta::rows {

// Writes rows as JSON Lines, in the form and with the columns that a request asks for.
class RowWriter {
 public:
  static absl::StatusOr<RowWriter> For(const v1::ReadRowsRequest& request);

  void Write(const Row& row, Findings& findings, std::string& out);

 private:
  struct Column {
    int index;
    // The JSON text that is written before its value.
    std::string label;
    ValueWriter writer;
  };

  bool is_raw_ = false;
  std::vector<Column> columns_;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_ROW_WRITER_H_
