#include "core/testing/run_job.h"

#include <algorithm>
#include <random>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/job.h"

namespace apimeta {

absl::StatusOr<JobRun> RunJob(const v1::JobRequest& request, const TestSetting& setting) {
  APIMETA_ASSIGN_OR_RETURN(const std::unique_ptr<Job> job,
                           Job::Create(request, setting.limits, setting.checkpoint));
  JobRun run;
  std::mt19937 random(setting.shuffle);
  for (v1::JobBatch batch;;) {
    if (!job->needs_documents()) {
      APIMETA_ASSIGN_OR_RETURN(const bool filled, job->NextBatch(batch));
      if (!filled) return run;
      run.batch_sizes.push_back(batch.ByteSizeLong());
      run.result.MergeFrom(batch);
      continue;
    }
    APIMETA_ASSIGN_OR_RETURN(std::vector<v1::DocumentRequest> needed, job->Advance());
    if (needed.empty()) continue;
    if (setting.shuffle != 0) std::ranges::shuffle(needed, random);
    run.rounds.emplace_back();
    for (const v1::DocumentRequest& question : needed) {
      run.rounds.back().push_back(question.uri());
      const auto redirect = setting.redirects.find(question.uri());
      const std::string& uri =
          redirect == setting.redirects.end() ? question.uri() : redirect->second;
      if (const auto file = setting.files.find(uri); file != setting.files.end()) {
        APIMETA_RETURN_IF_ERROR(
            job->Supply(question, file->second, uri == question.uri() ? "" : uri));
      } else {
        job->Decline(question, absl::NotFoundError("no such file"));
      }
    }
  }
}

std::string Returning(std::string_view schema, std::string_view more) {
  return absl::StrCat("{responses: {'200': {content: {application/json: {schema: ", schema,
                      "}}}}, ", more, "}");
}

std::string Ref(std::string_view name) {
  return absl::StrCat("{$ref: '#/components/schemas/", name, "'}");
}

std::string ApiDocument(std::string_view paths, std::string_view components,
                        std::string_view version) {
  return absl::StrCat("openapi: ", version, "\ninfo: {title: Api}\npaths: {", paths,
                      "}\ncomponents: {schemas: {", components, "}}\n");
}

std::string ThingsDocument(std::string_view schema, std::string_view components,
                           std::string_view version) {
  return ApiDocument(absl::StrCat("/things: {get: ", Returning(schema), "}"), components, version);
}

}  // namespace apimeta
