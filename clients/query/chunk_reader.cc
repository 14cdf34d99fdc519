#include "clients/query/chunk_reader.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/rows/json_data.h"

namespace apimeta::query {

ChunkReader::ChunkReader(const cli::ApiTables& tables, const v1::ReadRowsRequest& request,
                         std::span<const duckdb::idx_t> columns)
    : report_(request.table().name(), tables.verbosity()) {
  v1::ReadRowsRequest own = request;
  own.set_form(v1::ROW_FORM_TYPED);
  for (const duckdb::idx_t index : columns) {
    if (std::cmp_greater_equal(index, request.table().columns_size())) {
      columns_.push_back({"", -1, VectorFiller(duckdb::LogicalType::BIGINT)});
      continue;
    }
    const v1::SqlColumn& column = request.table().columns(index);
    const int position = std::ranges::find(own.columns(), column.name()) - own.columns().begin();
    if (position == own.columns_size()) own.add_columns(column.name());
    columns_.push_back({column.name(), position, VectorFiller(DuckTypeOf(column.value_type()))});
  }
  read_.emplace(tables, std::move(own));
}

ChunkReader::~ChunkReader() {
  for (const Column& column : columns_) {
    if (column.misfits.rounded_numbers == 0) continue;
    report_.Note(absl::StrCat("warning: in ", Quoted(column.name), ", ",
                              Counted(column.misfits.rounded_numbers, "number"),
                              " had more digits than a DOUBLE holds. To keep them, give it the "
                              "type string in the corrections."));
  }
  report_.Note(read_->Counts());
}

absl::Status ChunkReader::Parse(const v1::ReadRowsResponse& batch) {
  if (batch.rows().empty()) return absl::OkStatus();
  std::string array = absl::StrCat("[", batch.rows());
  std::ranges::replace(array, '\n', ',');
  array.back() = ']';
  APIMETA_ASSIGN_OR_RETURN(
      batch_, rows::ParseData(array, "a batch of rows", {.max_depth = kHighestMaxDepth}));
  for (const Value& row : batch_->root()) rows_.push_back(&row);
  return absl::OkStatus();
}

absl::Status ChunkReader::Fill(duckdb::DataChunk& chunk) {
  for (bool goes_on = true; goes_on && rows_.empty();) {
    APIMETA_ASSIGN_OR_RETURN(
        goes_on, read_->Next([this](const v1::ReadRowsResponse& batch) { return Parse(batch); }));
  }
  duckdb::idx_t count = 0;
  std::vector<const Value*> values;
  for (; !rows_.empty() && count < STANDARD_VECTOR_SIZE; rows_.pop_front(), ++count) {
    values.clear();
    for (const Value& value : *rows_.front()) values.push_back(&value);
    for (size_t i = 0; i < columns_.size(); ++i) {
      Column& column = columns_[i];
      const bool is_there = column.position >= 0 && column.position < std::ssize(values);
      column.filler.Fill(is_there ? values[column.position] : nullptr, chunk.data[i], count,
                         column.misfits);
      if (column.misfits.large_integers == 0) continue;
      return absl::OutOfRangeError(absl::StrCat(
          "The column ", Quoted(column.name),
          " has an integer beyond 64 bits. Give it the type string in the corrections."));
    }
  }
  chunk.SetCardinality(count);
  return absl::OkStatus();
}

}  // namespace apimeta::query
