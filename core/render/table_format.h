#ifndef APIMETA_CORE_RENDER_TABLE_FORMAT_H_
#define APIMETA_CORE_RENDER_TABLE_FORMAT_H_

#include <cstdint>

#include "absl/status/status.h"
#include "apimeta/v1/sql.pb.h"
#include "core/render/format.h"
#include "core/render/spool.h"

namespace apimeta::render {

// A format of SQL tables. A table that comes in parts is never joined: the columns of its earlier
// parts wait in a spool until the last part has come.
class TableFormat : public Format {
 protected:
  explicit TableFormat(SpoolDisk* disk) : spool_(disk) {}

  // These are called in this order for each table. `table.columns` may hold only the columns of its
  // last part, but is empty only if the table has no columns at all.

  // Sees each column before anything of its table is written.
  virtual void Preview(const v1::SqlColumn& /*column*/) {}
  virtual absl::Status WriteStart(const v1::SqlTable& table) = 0;
  virtual absl::Status WriteColumn(const v1::SqlColumn& column, bool last) = 0;
  virtual void WriteEnd(const v1::SqlTable& table) = 0;

  // Follows the tables of each batch.
  virtual absl::Status FinishBatch(const v1::ExtractSqlTablesResponse& /*batch*/) {
    return absl::OkStatus();
  }

 private:
  absl::Status Plan(const v1::JobBatch& job_batch) final;
  void PlanPart(const v1::SqlTable& part);
  absl::Status WriteSpooledColumn();

  Spool spool_;
  // The columns of the earlier parts that have been planned, and the next one to write.
  int64_t spooled_columns_ = 0;
  Spool::Position next_column_;
};

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_TABLE_FORMAT_H_
