#ifndef APIMETA_CORE_SQL_TRINO_TRINO_COLUMNS_H_
#define APIMETA_CORE_SQL_TRINO_TRINO_COLUMNS_H_

#include <array>
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "apimeta/v1/sql.pb.h"
#include "core/model/diagnostics.h"
#include "core/model/type.h"
#include "core/sql/trino/trino_types.h"

namespace apimeta::sql {

// Merges the fields and parameters of a table's operations into columns, as the connector does.
class TrinoColumns {
 public:
  // Call it before each group of fields (a "record"): a response, a request body, or an operation's
  // parameters.
  void StartRecord(bool starts_operation);

  // `source` is a JSON Pointer.
  void AddResult(const Field& field, const TrinoType& type, std::string source, bool from_envelope);
  // `parameter` must live until Finish(), which sets its column.
  void AddPredicate(const Field& field, const TrinoType& type, std::string_view comment,
                    bool hidden, v1::EndpointParameter& parameter);

  void Finish(bool has_row_id, v1::SqlTable& table, Diagnostics& diagnostics);

 private:
  struct Column {
    const Field* field;
    const TrinoType* type;
    v1::SqlColumn message;
    // The index of the first column that asked for the same name.
    size_t first_namesake = 0;
    // The number of the last record that had this column.
    int record = 0;
    std::vector<v1::EndpointParameter*> parameters;
  };

  using Columns = absl::InlinedVector<Column*, 1>;

  // The columns that want one name.
  struct Namesakes {
    struct Use {
      const TrinoType* type = nullptr;
      int record = 0;
    };

    size_t first = 0;
    // The first two types that an operation gave the name. Only those of the current operation
    // matter.
    std::array<Use, 2> uses;
  };

  // The columns that want one name and have the same type.
  struct Alike {
    Columns columns;
    // The record numbered `record` has used the first `taken` of `columns`.
    int record = 0;
    size_t taken = 0;
  };

  Column& Add(const std::string& name, const Field& field, const TrinoType& type,
              bool is_predicate);
  void NoteUse(const TrinoType& type, Namesakes& namesakes) const;
  // Whether an earlier record of this operation has the name with another type.
  bool Clashes(const std::string& name, const TrinoType& type) const;

  std::deque<Column> columns_;
  absl::flat_hash_map<std::string, Namesakes> by_name_;
  // By Namesakes::first and the type.
  absl::flat_hash_map<std::pair<size_t, std::string_view>, Alike> by_type_;
  // Keyed by the first column of their Alike, and by the name of their field.
  absl::flat_hash_map<std::pair<const Column*, std::string_view>, Columns> by_source_;
  int record_ = 0;
  int operation_start_ = 0;
};

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_TRINO_TRINO_COLUMNS_H_
