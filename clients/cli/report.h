#ifndef APIMETA_CLIENTS_CLI_REPORT_H_
#define APIMETA_CLIENTS_CLI_REPORT_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "apimeta/v1/diagnostic.pb.h"
#include "clients/cli/options.h"
#include "core/base/text.h"

namespace apimeta::cli {

// Writes one line to standard error, safe for a terminal.
void Tell(std::string_view line);

// " from 4 of 5 paths in 2 documents; 1 warning", which ends the summary of any result.
template <typename Summary>
std::string Provenance(const Summary& summary) {
  return " from " + std::to_string(summary.paths_mapped()) + " of " +
         Counted(summary.paths(), "path") + " in " + Counted(summary.documents(), "document") +
         (summary.warnings() == 0 ? "" : "; " + Counted(summary.warnings(), "warning"));
}

// What the user is told about one job, on standard error. Unless verbose, diagnostics wait for
// the end, so that a long result does not scroll them away.
class Report {
 public:
  // `subject` starts each line.
  Report(std::string subject, Verbosity verbosity)
      : subject_(std::move(subject)), verbosity_(verbosity) {}

  void Add(const v1::Diagnostic& diagnostic);
  // Prints a diagnostic at once, instead of at the end.
  void Show(const v1::Diagnostic& diagnostic) const;
  // A line of progress or the summary.
  void Note(std::string_view text) const;

  // One of these ends the report.
  void Succeed(std::string_view summary) const;
  void Fail(const absl::Status& error) const;

 private:
  void TellDiagnostics() const;

  std::string subject_;
  Verbosity verbosity_;
  std::vector<std::string> first_warnings_;
  std::vector<std::string> advice_;
  std::map<v1::DiagnosticCode, int64_t> further_warnings_;
  std::map<v1::DiagnosticCode, int64_t> infos_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_REPORT_H_
