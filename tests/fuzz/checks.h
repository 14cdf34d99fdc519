#ifndef APIMETA_TESTS_FUZZ_CHECKS_H_
#define APIMETA_TESTS_FUZZ_CHECKS_H_

#include <map>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "apimeta/v1/job.pb.h"

// What must hold for any input. Each check aborts, which is how a fuzzer reports.

namespace apimeta::fuzz {

// Referenced documents by URI.
using Files = std::map<std::string, std::string>;

void Require(bool holds, std::string_view rule, std::string_view detail = {});

// Runs a job under small limits. An error has a reason. A result is valid UTF-8, comes in batches
// of bounded size and has a summary. Starlake files, once written, are left as they are by the
// same job.
absl::StatusOr<v1::JobBatch> RunChecked(const v1::JobRequest& request, const Files& files = {});

// A Starlake job on a fixed document with the paths of examples/starlake, and its files asked for.
v1::JobRequest StoreRequest();

}  // namespace apimeta::fuzz

#endif  // APIMETA_TESTS_FUZZ_CHECKS_H_
