#ifndef APIMETA_CLIENTS_QUERY_CHUNK_READER_H_
#define APIMETA_CLIENTS_QUERY_CHUNK_READER_H_

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "clients/cli/table_read.h"
#include "clients/query/vector_filler.h"
#include "core/document/document.h"
#include "duckdb/common/types/data_chunk.hpp"

namespace apimeta::query {

// Fills DuckDB's chunks from one read.
class ChunkReader {
 public:
  // For each column of a chunk, `columns` has its index in the table. An index past the table's
  // last column gives nulls.
  ChunkReader(const cli::ApiTables& tables, const v1::ReadRowsRequest& request,
              std::span<const duckdb::idx_t> columns);
  // Tells the user what was read.
  ~ChunkReader();

  // Leaves the chunk empty after the last row.
  absl::Status Fill(duckdb::DataChunk& chunk);

 private:
  struct Column {
    std::string name;
    // Its index among the members of a row's JSON object, or -1.
    int position;
    VectorFiller filler;
    Misfits misfits;
  };

  absl::Status Parse(const v1::ReadRowsResponse& batch);

  const cli::Report report_;
  std::vector<Column> columns_;
  std::optional<cli::TableRead> read_;
  std::unique_ptr<Document> batch_;
  // The rows of `batch_` that are not yet in a chunk.
  std::deque<const Value*> rows_;
};

}  // namespace apimeta::query

#endif  // APIMETA_CLIENTS_QUERY_CHUNK_READER_H_
