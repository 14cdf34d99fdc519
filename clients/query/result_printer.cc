#include "clients/query/result_printer.h"

#include <utf8proc.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "clients/query/result_value.h"
#include "core/base/json_text.h"
#include "core/base/text.h"
#include "core/render/csv_cell.h"

namespace apimeta::query {
namespace {

using Row = std::vector<duckdb::Value>;
using Cells = std::vector<std::string>;

// A table's columns are as wide as its first rows need.
constexpr size_t kRowsMeasured = 1000;
constexpr size_t kLongestCell = 80;

void ForEachRow(duckdb::QueryResult& result, cli::ResultSink& output,
                absl::FunctionRef<void(const Row&)> take) {
  Row row(result.ColumnCount());
  while (const duckdb::unique_ptr<duckdb::DataChunk> chunk = result.Fetch()) {
    for (duckdb::idx_t i = 0; i < chunk->size(); ++i) {
      for (size_t column = 0; column < row.size(); ++column)
        row[column] = chunk->GetValue(column, i);
      take(row);
    }
    if (!output.Flush().ok()) return;
  }
}

void PrintJsonl(duckdb::QueryResult& result, cli::ResultSink& output) {
  duckdb::vector<std::string> names = result.names;
  duckdb::QueryResult::DeduplicateColumns(names);
  ForEachRow(result, output, [&](const Row& row) {
    std::string line = "{";
    for (size_t i = 0; i < row.size(); ++i) {
      absl::StrAppend(&line, i == 0 ? "" : ",", JsonString(names[i]), ":");
      AppendJsonOf(row[i], line);
    }
    output.Write(Printable(line), "}\n");
  });
}

void PrintCsv(duckdb::QueryResult& result, cli::ResultSink& output) {
  const auto print = [&](const Row& row) {
    std::string line;
    for (const duckdb::Value& value : row) {
      if (&value != row.data()) line += ',';
      if (value.IsNull()) continue;
      const std::string text = CellTextOf(value);
      if (value.type().IsNumeric() || text.empty()) {
        line += text.empty() ? R"("")" : text;
      } else {
        render::AppendCsvCell(text, line);
      }
    }
    output.Write(line, "\n");
  };
  print({result.names.begin(), result.names.end()});
  ForEachRow(result, output, print);
}

// In a terminal's columns.
size_t WidthOf(std::string_view text) {
  size_t width = 0;
  for (utf8proc_int32_t code = 0; !text.empty(); width += utf8proc_charwidth(code)) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    text.remove_prefix(
        std::max<utf8proc_ssize_t>(1, utf8proc_iterate(bytes, std::ssize(text), &code)));
  }
  return width;
}

class TablePrinter {
 public:
  TablePrinter(const duckdb::QueryResult& result, cli::ResultSink& output)
      : types_(result.types), output_(output) {
    Add({result.names.begin(), result.names.end()});
  }

  void Add(const Row& row) {
    Cells& cells = waiting_.emplace_back();
    for (const duckdb::Value& value : row) {
      const std::string text = value.IsNull() ? "NULL" : Printable(CellTextOf(value));
      const std::string_view start = row.size() == 1 ? text : CutText(text, kLongestCell);
      cells.push_back(absl::StrCat(start, start.size() < text.size() ? "..." : ""));
    }
    if (!widths_.empty() || waiting_.size() > kRowsMeasured) Drain();
  }

  void Drain() {
    if (widths_.empty()) Measure();
    for (const Cells& cells : std::exchange(waiting_, {})) {
      std::string line;
      for (size_t i = 0; i < cells.size(); ++i) {
        const std::string gap(widths_[i] - std::min(widths_[i], WidthOf(cells[i])), ' ');
        absl::StrAppend(&line, types_[i].IsNumeric() ? gap + cells[i] : cells[i] + gap, "  ");
      }
      output_.Write(absl::StripTrailingAsciiWhitespace(line), "\n");
    }
  }

 private:
  void Measure() {
    widths_.resize(types_.size());
    for (const Cells& cells : waiting_) {
      for (size_t i = 0; i < cells.size(); ++i)
        widths_[i] = std::max(widths_[i], std::min(WidthOf(cells[i]), kLongestCell + 3));
    }
    Cells rule;
    for (const size_t width : widths_) rule.emplace_back(width, '-');
    waiting_.insert(waiting_.begin() + 1, std::move(rule));
  }

  const duckdb::vector<duckdb::LogicalType>& types_;
  cli::ResultSink& output_;
  std::vector<Cells> waiting_;
  std::vector<size_t> widths_;
};

void PrintPlan(duckdb::QueryResult& result, cli::ResultSink& output) {
  ForEachRow(result, output, [&](const Row& row) {
    const std::string plan = CellTextOf(row.back());
    for (const std::string_view line : absl::StrSplit(plan, '\n', absl::SkipEmpty()))
      output.Write(Printable(line), "\n");
  });
}

}  // namespace

void PrintResult(duckdb::QueryResult& result, std::string_view format, cli::ResultSink& output) {
  if (format == "jsonl") return PrintJsonl(result, output);
  if (format == "csv") return PrintCsv(result, output);
  if (result.statement_type == duckdb::StatementType::EXPLAIN_STATEMENT)
    return PrintPlan(result, output);
  TablePrinter table(result, output);
  ForEachRow(result, output, [&table](const Row& row) { table.Add(row); });
  if (!result.HasError()) table.Drain();
}

}  // namespace apimeta::query
