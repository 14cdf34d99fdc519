#include "core/render/table_jsonl.h"

#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/render/json_line.h"
#include "core/render/table_format.h"

namespace apimeta::render {
namespace {

// No JSON string holds this, since its quotes would be escaped there.
constexpr std::string_view kColumnsStart = R"("columns":[)";

class TableJsonl : public TableFormat {
 public:
  TableJsonl(TextSink& sink, SpoolDisk* disk) : TableFormat(disk), sink_(sink) {}

 private:
  // The table is written with one empty column, and the real ones take its place.
  absl::Status WriteStart(const v1::SqlTable& table) override {
    v1::SqlTable frame = table;
    frame.clear_columns();
    if (!table.columns().empty()) frame.add_columns();
    end_ = JsonOf(frame);
    sink_.Write(R"({"table":)");
    if (table.columns().empty()) return absl::OkStatus();
    const size_t column = end_.find(kColumnsStart) + kColumnsStart.size();
    sink_.Write(std::string_view(end_).substr(0, column));
    end_.erase(0, column + std::string_view("{}").size());
    return absl::OkStatus();
  }

  absl::Status WriteColumn(const v1::SqlColumn& column, bool last) override {
    sink_.Write(JsonOf(column), last ? "" : ",");
    return absl::OkStatus();
  }

  void WriteEnd(const v1::SqlTable& /*table*/) override { sink_.Write(end_, "}\n"); }

  absl::Status FinishBatch(const v1::ExtractSqlTablesResponse& batch) override {
    WriteClosingJsonLines(batch, sink_);
    return absl::OkStatus();
  }

  TextSink& sink_;
  // The JSON that follows the columns of the present table.
  std::string end_;
};

}  // namespace

std::unique_ptr<Format> MakeTableJsonl(TextSink& sink, SpoolDisk* disk) {
  return std::make_unique<TableJsonl>(sink, disk);
}

}  // namespace apimeta::render
