#ifndef APIMETA_CLIENTS_QUERY_VECTOR_FILLER_H_
#define APIMETA_CLIENTS_QUERY_VECTOR_FILLER_H_

#include <cstdint>
#include <vector>

#include "apimeta/v1/plan.pb.h"
#include "core/document/value.h"
#include "core/rows/key_index.h"
#include "duckdb/common/types/vector.hpp"

namespace apimeta::query {

duckdb::LogicalType DuckTypeOf(const v1::ValueType& type);

// Counts the values of one column that DuckDB's types cannot hold exactly.
struct Misfits {
  // Beyond 64 bits.
  int64_t large_integers = 0;
  // With more digits than a DOUBLE has.
  int64_t rounded_numbers = 0;
};

// Puts values in ROW_FORM_TYPED into DuckDB's vectors of one type.
class VectorFiller {
 public:
  explicit VectorFiller(const duckdb::LogicalType& type);

  // `value` may be null.
  void Fill(const Value* value, duckdb::Vector& vector, duckdb::idx_t row, Misfits& misfits);

 private:
  void FillList(const Value& value, duckdb::Vector& vector, duckdb::idx_t row, Misfits& misfits);
  void FillStruct(const Value& value, duckdb::Vector& vector, duckdb::idx_t row, Misfits& misfits);

  duckdb::PhysicalType type_;
  std::vector<VectorFiller> members_;
  rows::KeyIndex index_;
  std::vector<const Value*> member_values_;
};

}  // namespace apimeta::query

#endif  // APIMETA_CLIENTS_QUERY_VECTOR_FILLER_H_
