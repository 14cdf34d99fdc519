#include "tests/fuzz/checks.h"

#include <cstdlib>
#include <iostream>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/testing/run_job.h"

namespace apimeta::fuzz {
namespace {

constexpr Limits kLimits = {.max_document_bytes = 256 << 10,
                            .max_call_bytes = 1 << 20,
                            .max_documents = 16,
                            .max_depth = 64,
                            .max_composition_steps = 20'000,
                            .max_records = 5'000};

// A part of 1 MiB, and the fields around it.
constexpr size_t kMaxBatchBytes = size_t{1280} << 10;

bool HasSummary(const v1::JobBatch& result) {
  std::vector<const google::protobuf::FieldDescriptor*> jobs;
  v1::JobBatch::GetReflection()->ListFields(result, &jobs);
  if (jobs.size() != 1) return false;
  const auto& response = v1::JobBatch::GetReflection()->GetMessage(result, jobs.front());
  return response.GetReflection()->HasField(response,
                                            response.GetDescriptor()->FindFieldByName("summary"));
}

absl::StatusOr<v1::JobBatch> RunOnce(const v1::JobRequest& request, const Files& files) {
  absl::StatusOr<JobRun> run = RunJob(request, {.files = files, .limits = kLimits});
  if (!run.ok()) {
    Require(ReasonOf(run.status()) != v1::ERROR_REASON_UNSPECIFIED, "An error has a reason",
            run.status().message());
    return run.status();
  }
  for (const size_t size : run->batch_sizes) Require(size <= kMaxBatchBytes, "A batch is small");
  Require(v1::JobBatch().ParseFromString(run->result.SerializeAsString()), "Text is UTF-8");
  Require(HasSummary(run->result), "A result has a summary");
  return std::move(run->result);
}

bool IsWritten(const v1::StarlakeFile& file) {
  return file.state() == v1::STARLAKE_FILE_STATE_CREATED ||
         file.state() == v1::STARLAKE_FILE_STATE_CHANGED;
}

void CheckSecondMerge(v1::JobRequest request, const Files& files, const v1::JobBatch& first) {
  Files folder;
  for (const v1::StarlakeFile& file : first.starlake().files()) {
    if (IsWritten(file)) folder[file.path()] += file.text();
  }
  if (folder.empty()) return;
  auto& existing = *request.mutable_starlake()->mutable_existing_files();
  for (const v1::StarlakeExistingFile& file : existing)
    folder.try_emplace(file.path(), file.text());
  existing.Clear();
  for (const auto& [path, text] : folder) {
    v1::StarlakeExistingFile& file = *existing.Add();
    file.set_path(path);
    file.set_text(text);
  }
  const absl::StatusOr<v1::JobBatch> second = RunOnce(request, files);
  // The files count towards the limits too.
  if (ReasonOf(second.status()) == v1::ERROR_REASON_LIMIT_EXCEEDED) return;
  Require(second.ok(), "Written files can be merged with", second.status().message());
  for (const v1::StarlakeFile& file : second->starlake().files()) {
    Require(!IsWritten(file), "A second merge changes nothing",
            folder[file.path()] + "became\n" + file.text());
  }
}

}  // namespace

void Require(bool holds, std::string_view rule, std::string_view detail) {
  if (holds) return;
  std::cerr << "Broken rule: " << rule << "\n" << detail << "\n";
  std::abort();
}

absl::StatusOr<v1::JobBatch> RunChecked(const v1::JobRequest& request, const Files& files) {
  absl::StatusOr<v1::JobBatch> result = RunOnce(request, files);
  if (result.ok() && result->has_starlake()) CheckSecondMerge(request, files, *result);
  return result;
}

v1::JobRequest StoreRequest() {
  v1::JobRequest request;
  request.mutable_starlake()->mutable_options()->set_include_files(true);
  request.mutable_starlake()->mutable_source()->set_text(ApiDocument(
      "/v1/customers: {get: " + Returning(Ref("Customer"), "summary: Everyone, tags: [a]") +
          "}, /v1/orders: {post: " + Returning(Ref("Order")) + ", get: " + Returning(Ref("Order")) +
          "}",
      R"(Customer: {properties: {
           id: {type: integer}, Id: {}, email: {type: string, example: a@example.com},
           nickname: {type: string, nullable: true, description: "Two\nlines"},
           address: {properties: {city: {type: string}, postalCode: {type: string}}}}},
         Order: {properties: {
           id: {type: integer}, buyer: {$ref: '#/components/schemas/Customer'},
           lines: {items: {properties: {price: {type: string, format: money}}}}}})"));
  return request;
}

}  // namespace apimeta::fuzz
