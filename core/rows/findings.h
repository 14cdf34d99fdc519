#ifndef APIMETA_CORE_ROWS_FINDINGS_H_
#define APIMETA_CORE_ROWS_FINDINGS_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "apimeta/v1/rows.pb.h"

namespace apimeta::rows {

// What a read reports besides its rows: warnings, and how the data differs from the document.
class Findings {
 public:
  // Counts one value that differs from the document.
  void Count(v1::DifferenceKind kind, std::string_view field, int64_t count = 1);
  void CopyDifferences(v1::ReadSummary& summary) const;

  // Only the first warning of each `topic` is kept.
  void Warn(v1::DiagnosticCode code, std::string_view topic, std::string_view message);
  void Inform(std::string_view topic, std::string_view message);
  void MoveWarnings(v1::ReadRowsResponse& batch);
  // Whether any warning says that rows may be missing.
  bool has_doubt() const { return has_doubt_; }

 private:
  using Counts = std::map<std::string, int64_t, std::less<>>;

  std::map<v1::DifferenceKind, Counts> differences_;
  size_t fields_ = 0;
  bool has_doubt_ = false;
  absl::flat_hash_set<std::string> topics_;
  std::vector<v1::Diagnostic> warnings_;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_FINDINGS_H_
