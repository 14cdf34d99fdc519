#ifndef APIMETA_CORE_TESTING_RUN_JOB_H_
#define APIMETA_CORE_TESTING_RUN_JOB_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/job.pb.h"
#include "core/base/limits.h"

namespace apimeta {

// What surrounds a job in a test.
struct TestSetting {
  // The documents that the job can get, by URI. Any other is reported as missing.
  std::map<std::string, std::string> files;
  // Where some of them are found after a redirect.
  std::map<std::string, std::string> redirects;
  Limits limits;
  Checkpoint checkpoint;
  // If not 0, seeds the order of the answers.
  unsigned shuffle = 0;
};

struct JobRun {
  // All batches in one.
  v1::JobBatch result;
  std::vector<size_t> batch_sizes;
  // The URIs asked for in each round.
  std::vector<std::vector<std::string>> rounds;
};

absl::StatusOr<JobRun> RunJob(const v1::JobRequest& request, const TestSetting& setting = {});

// A YAML document whose GET /things returns `schema`. Both arguments are in flow style, and
// `components` holds the entries of components/schemas.
std::string ThingsDocument(std::string_view schema, std::string_view components = "",
                           std::string_view version = "3.0.3");

// A flow-style operation that returns `schema`. `more` holds further entries.
std::string Returning(std::string_view schema, std::string_view more = "");

// A flow-style reference to components/schemas/`name`.
std::string Ref(std::string_view name);

// A YAML document with these flow-style entries of paths and of components/schemas.
std::string ApiDocument(std::string_view paths, std::string_view components = "",
                        std::string_view version = "3.0.3");

}  // namespace apimeta

#endif  // APIMETA_CORE_TESTING_RUN_JOB_H_
