#ifndef APIMETA_CORE_DIFF_DIFF_OUTPUT_H_
#define APIMETA_CORE_DIFF_DIFF_OUTPUT_H_

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "apimeta/v1/diff.pb.h"
#include "core/base/budget.h"
#include "core/output/output.h"

namespace apimeta {

// The prefix of a message about the old source (0) or the new one (1).
std::string_view VersionPrefix(int source_index);

// Its sources are the old version and the new. `budget` must outlive the result.
absl::StatusOr<std::unique_ptr<Output>> NewDiffOutput(v1::DiffOptions options, Budget& budget);

}  // namespace apimeta

#endif  // APIMETA_CORE_DIFF_DIFF_OUTPUT_H_
