#ifndef APIMETA_CORE_SQL_COMMON_CORRECTIONS_H_
#define APIMETA_CORE_SQL_COMMON_CORRECTIONS_H_

#include <map>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "apimeta/v1/sql.pb.h"
#include "core/model/diagnostics.h"

namespace apimeta::sql {

// Makes the checks that do not need the document. `profile` is the one in use.
absl::Status CheckCorrections(const v1::Corrections& corrections, v1::SqlProfile profile);

// Applies the corrections that all profiles share.
class Corrector {
 public:
  // `corrections` must outlive this.
  explicit Corrector(const v1::Corrections& corrections);

  // Fails if a correction names none of `tables`, which are the names after any renaming.
  absl::Status CheckNames(std::span<const std::string_view> tables) const;

  // Corrects the plan of `table` and of its ancestors.
  void Correct(v1::SqlTable& table, Diagnostics& diagnostics) const;

 private:
  const v1::Corrections& corrections_;
  // By the table's name as corrected.
  std::map<std::string_view, const v1::TableCorrection*> by_name_;
};

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_COMMON_CORRECTIONS_H_
