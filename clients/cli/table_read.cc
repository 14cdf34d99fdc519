#include "clients/cli/table_read.h"

#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "clients/cli/allocator.h"
#include "core/base/error.h"

namespace apimeta::cli {
namespace {

constexpr size_t kFieldsListed = 10;

constexpr std::pair<v1::DifferenceKind, std::string_view> kDifferences[] = {
    {v1::DIFFERENCE_KIND_WRONG_TYPE, "warning: values of the wrong type became null"},
    {v1::DIFFERENCE_KIND_UNDECLARED, "warning: fields that the document lacks are in no column"},
    {v1::DIFFERENCE_KIND_ABSENT, "warning: required fields were absent"},
    {v1::DIFFERENCE_KIND_CONVERTED, "info: values were converted to their type"}};

}  // namespace

TableRead::TableRead(const ApiTables& tables, v1::ReadRowsRequest request)
    : tables_(tables),
      report_(request.table().name(), tables.verbosity()),
      stream_(tables.runner().ReadRows(std::move(request), report_)),
      progress_(report_, [this](int64_t) { return Counts() + " so far"; }) {
  ReuseFreedMemory(8);
}

std::string TableRead::Counts() const {
  return absl::StrCat(Counted(rows_, "row"), " from ", Counted(requests_, "request"));
}

absl::StatusOr<bool> TableRead::Next(
    absl::FunctionRef<absl::Status(const v1::ReadRowsResponse&)> take) {
  APIMETA_RETURN_IF_ERROR(stream_.status());
  if (!(*stream_)->Next(batch_)) {
    APIMETA_RETURN_IF_ERROR(tables_.runner().Explain((*stream_)->status()));
    return false;
  }
  absl::Status taken;
  progress_.OnBatch([&] {
    rows_ += batch_.row_count();
    requests_ = batch_.request_count();
    for (const v1::ApiRequest& request : batch_.requests()) {
      Tell(absl::StrCat(
          request.method(), " ", request.url(), request.body().empty() ? "" : " ", request.body(),
          " -> ", request.status() == 0 ? "no answer" : absl::StrCat(request.status()),
          request.attempts() > 1 ? absl::StrCat(" after ", request.attempts(), " attempts") : ""));
    }
    taken = take(batch_);
    for (const v1::Diagnostic& diagnostic : batch_.diagnostics()) report_.Show(diagnostic);
    TellDifferences(batch_.summary());
  });
  APIMETA_RETURN_IF_ERROR(taken);
  for (const v1::Diagnostic& diagnostic : batch_.diagnostics()) {
    if (tables_.api().requires_whole &&
        diagnostic.code() == v1::DIAGNOSTIC_CODE_ROWS_MAY_BE_MISSING)
      return absl::DataLossError("With --require-whole, this fails the read: " +
                                 diagnostic.message());
  }
  return true;
}

absl::StatusOr<std::string> TableRead::ReadAll(
    absl::FunctionRef<absl::Status(const v1::ReadRowsResponse&)> take) {
  for (bool goes_on = true; goes_on;) {
    APIMETA_ASSIGN_OR_RETURN(goes_on, Next(take));
  }
  return batch_.summary().checkpoint();
}

void TableRead::TellDifferences(const v1::ReadSummary& summary) const {
  for (const auto& [kind, heading] : kDifferences) {
    std::vector<std::string> fields;
    for (const v1::DataDifference& difference : summary.differences()) {
      if (difference.kind() != kind) continue;
      fields.push_back(absl::StrCat(difference.field().empty() ? "others" : difference.field(),
                                    " (", difference.count(), ")"));
    }
    if (const size_t all = fields.size();
        all > kFieldsListed && tables_.verbosity() != Verbosity::kVerbose) {
      fields.resize(kFieldsListed);
      fields.push_back(absl::StrCat("and ", all - kFieldsListed, " more (--verbose lists them)"));
    }
    if (!fields.empty()) report_.Note(absl::StrCat(heading, ": ", absl::StrJoin(fields, ", ")));
  }
}

}  // namespace apimeta::cli
