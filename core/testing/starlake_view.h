#ifndef APIMETA_CORE_TESTING_STARLAKE_VIEW_H_
#define APIMETA_CORE_TESTING_STARLAKE_VIEW_H_

#include <map>
#include <string>
#include <vector>

#include "apimeta/v1/job.pb.h"

namespace apimeta::starlake {

// The texts of table files, by the names of their tables.
using Files = std::map<std::string, std::string>;

// An entry of `paths` whose GET returns `schema`.
std::string Get(const std::string& path, const std::string& schema);
std::string Record(const std::string& properties);

// A request for files, of the one domain "api". `settings` are entries of that domain.
v1::JobRequest Request(const std::string& document, const std::string& settings = "",
                       const Files& files = {});
// The same with no configuration. The document's domain must be "api" for `files` to count.
v1::JobRequest Unconfigured(const std::string& document, const Files& files = {});
v1::JobRequest OnLoad(v1::JobRequest request);
v1::JobRequest WithRecords(v1::JobRequest request);
v1::JobRequest WithRepair(v1::JobRequest request);

// These fail the test if the job fails.
v1::ExtractStarlakeResponse Extract(const v1::JobRequest& request);
// "pets(id:long petName>pet_Name:string owners(id:long)[])".
std::string Tables(const v1::JobRequest& request);
// The messages of all diagnostics except advice.
std::vector<std::string> Messages(const v1::JobRequest& request);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_TESTING_STARLAKE_VIEW_H_
