// Holds every job to the same rules on awkward APIs, by counted steps and bytes:
//  - steps grow no faster than the input and the result together;
//  - memory grows no faster than the input, and all of it is charged;
//  - a checkpoint comes every so many steps, and nothing runs after one has cancelled the job.

#include <malloc.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/work.h"
#include "core/job.h"
#include "core/testing/awkward_apis.h"
#include "core/testing/run_job.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"

namespace apimeta {
namespace {

struct JobKind {
  std::string_view name;
  // A JobRequest without its sources.
  std::string_view request;
  // It is given the files that it wrote for the other version.
  bool merges = false;
  // It keeps a schema's fields, or their text, until the schema is whole.
  bool holds_result = false;
};

constexpr JobKind kJobs[] = {
    {"Catalog", "catalog {options {schema: 'all'}}"},
    {"CatalogOfPii", "catalog {options {schema: 'all' only_pii: true share_classes: true}}"},
    {"Starlake", "starlake {options {include_files: true tag_pii: true add_keys: true}}"},
    {"StarlakeAgain", "starlake {options {include_files: true}}", true},
    {"StarlakeRecords", "starlake {options {include_files: true records: true repair: true}}",
     true},
    {"Trino", "sql_tables {options {apply_suggestions: true}}"},
    {"Apilytics", "sql_tables {options {apply_suggestions: true} config {}}"},
    {"Records", "sql_tables {options {profile: SQL_PROFILE_RECORDS}}"},
    {"TrinoWithPlan", "sql_tables {options {with_plan: true}}"},
    {"Diff", "diff {}"},
    {"Tree", "catalog {options {schema: 'all'} render {format: RENDER_FORMAT_TEXT}}", false, true},
    {"Csv", "catalog {options {schema: 'all'} render {format: RENDER_FORMAT_CSV}}", false, true},
    {"Mermaid", "catalog {options {schema: 'all'} render {format: RENDER_FORMAT_MERMAID}}", false,
     true},
    {"Ddl", "sql_tables {render {format: RENDER_FORMAT_DDL}}"},
    {"Markdown", "diff {render {format: RENDER_FORMAT_MARKDOWN}}"},
    {"Inventory", "inventory {apis {} apis {}}"},
    {"Page", "inventory {apis {} render {format: RENDER_FORMAT_HTML}}"},
    {"DataHub", "inventory {apis {} render {format: RENDER_FORMAT_DATAHUB}}"},
    {"OpenMetadata", "inventory {apis {} render {format: RENDER_FORMAT_OPENMETADATA}}"},
};

v1::JobRequest Parse(const JobKind& kind) {
  v1::JobRequest request;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(kind.request, &request));
  return request;
}

// The first source gets a version with fields of `type`, and any other a later version.
v1::JobRequest WithSources(v1::JobRequest request, const AwkwardApi& api, int n,
                           std::string_view type) {
  if (request.has_inventory()) {
    for (v1::InventorySource& source : *request.mutable_inventory()->mutable_apis())
      source.mutable_source()->set_content(api.document(n, type));
    return request;
  }
  const auto* job_field = v1::JobRequest::descriptor()->FindFieldByNumber(request.job_case());
  google::protobuf::Message& job =
      *v1::JobRequest::GetReflection()->MutableMessage(&request, job_field);
  for (int i = 0; i < job.GetDescriptor()->field_count(); ++i) {
    const auto* field = job.GetDescriptor()->field(i);
    if (field->message_type() != v1::Source::descriptor()) continue;
    google::protobuf::DynamicCastMessage<v1::Source>(
        job.GetReflection()->MutableMessage(&job, field))
        ->set_content(api.document(n, std::exchange(type, "integer")));
  }
  return request;
}

v1::JobRequest RequestFor(const JobKind& kind, const AwkwardApi& api, int n) {
  v1::JobRequest request = WithSources(Parse(kind), api, n, "string");
  if (!kind.merges) return request;
  const JobRun earlier = RunJob(WithSources(Parse(kind), api, n, "integer")).value();
  v1::StarlakeExistingFile* open = nullptr;
  for (const v1::StarlakeFile& part : earlier.result.starlake().files()) {
    if (open == nullptr) open = request.mutable_starlake()->add_existing_files();
    open->set_path(part.path());
    open->mutable_text()->append(part.text());
    if (!part.continued()) open = nullptr;
  }
  return request;
}

int64_t HeapInUse() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

struct Cost {
  absl::Status status;
  int64_t input_bytes = 0;
  int64_t result_bytes = 0;
  int64_t steps = 0;
  int64_t checkpoints = 0;
  int64_t most_bytes = 0;
  // Between two checkpoints, or after the last.
  int64_t most_steps_unchecked = 0;
  // By malloc's own account.
  int64_t most_bytes_uncharged = 0;
};

// The checkpoint of the number `cancel_at`, from 1, cancels the job.
Cost Measure(const v1::JobRequest& request, int64_t cancel_at = 0) {
  Cost cost = {.input_bytes = static_cast<int64_t>(request.ByteSizeLong())};
  const int64_t start = StepsCounted(), idle_heap = HeapInUse();
  const auto note_steps = [&] {
    const int64_t before = std::exchange(cost.steps, StepsCounted() - start);
    // Before the first checkpoint the job only takes its request over, which counts as steps.
    if (cost.checkpoints > 0)
      cost.most_steps_unchecked = std::max(cost.most_steps_unchecked, cost.steps - before);
  };
  const auto checkpoint = [&](int64_t bytes) {
    note_steps();
    cost.most_bytes = std::max(cost.most_bytes, bytes);
    cost.most_bytes_uncharged =
        std::max(cost.most_bytes_uncharged, HeapInUse() - idle_heap - bytes);
    return ++cost.checkpoints == cancel_at ? absl::CancelledError() : absl::OkStatus();
  };
  cost.status = [&]() -> absl::Status {
    APIMETA_ASSIGN_OR_RETURN(const std::unique_ptr<Job> job, Job::Create(request, {}, checkpoint));
    while (true) {
      if (job->needs_documents()) APIMETA_RETURN_IF_ERROR(job->Advance().status());
      std::string batch;
      APIMETA_ASSIGN_OR_RETURN(const bool made, job->NextSerializedBatch(batch));
      if (!made) return absl::OkStatus();
      cost.result_bytes += std::ssize(batch);
    }
  }();
  note_steps();
  return cost;
}

// A text such as Markdown leaves out much of the records that it is made from, so they count too.
Cost MeasureWithRecords(v1::JobRequest request) {
  Cost cost = Measure(request);
  // The page's own script does not grow.
  if (request.inventory().render().format() == v1::RENDER_FORMAT_HTML) {
    request.mutable_inventory()->mutable_apis(0)->mutable_source()->set_text("{openapi: 3.1.0}");
    cost.result_bytes -= Measure(request).result_bytes;
  }
  if (request.diff().has_render()) {
    request.mutable_diff()->clear_render();
    cost.result_bytes += Measure(request).result_bytes;
  }
  return cost;
}

double StepsPerByte(const Cost& cost) {
  return static_cast<double>(cost.steps) / (cost.input_bytes + cost.result_bytes);
}

// A few batches, and what a checkpoint may come too late to see.
constexpr int64_t kSlackBytes = 3 << 20;

// A copy of one text, or a pass over it, is not stopped halfway.
int64_t MostStepsUnchecked(const Cost& cost) {
  return 4 * (kStepsPerCheckpoint + cost.input_bytes / kBytesPerStep);
}

void ExpectGrowthInProportion(const JobKind& kind, const Cost& small, const Cost& large) {
  // Work that is quadratic would give 4.
  EXPECT_LE(StepsPerByte(large), 1.5 * StepsPerByte(small));
  const double input_growth = static_cast<double>(large.input_bytes) / small.input_bytes;
  EXPECT_LE(large.most_bytes, 1.5 * input_growth * small.most_bytes + kSlackBytes +
                                  (kind.holds_result ? 4 * large.result_bytes : 0));
  // Room for trees and types is reserved, and charged only as far as it is used.
  EXPECT_LE(large.most_bytes_uncharged, 8 * large.input_bytes + large.most_bytes / 2 + kSlackBytes);
}

void ExpectStopping(const v1::JobRequest& request, const Cost& whole) {
  EXPECT_LE(whole.most_steps_unchecked, MostStepsUnchecked(whole));
  // The number of checkpoints may differ a little between runs, so none is cancelled at the end.
  for (const int64_t at : {int64_t{1}, 1 + whole.checkpoints / 3,
                           1 + whole.checkpoints * 2 / 3 - (whole.checkpoints > 1)}) {
    const Cost cut = Measure(request, at);
    EXPECT_EQ(cut.status, absl::CancelledError());
    EXPECT_EQ(cut.checkpoints, at);
    EXPECT_LE(cut.most_steps_unchecked, MostStepsUnchecked(cut));
  }
}

// A sanitizer has its own `new`, so growth cannot be measured under one.
#if __has_feature(address_sanitizer)
constexpr bool kCountsAllocations = false;
#else
constexpr bool kCountsAllocations = true;
#endif

using EveryJob = testing::TestWithParam<std::tuple<JobKind, AwkwardApi>>;

TEST_P(EveryJob, GrowsInProportionAndStops) {
  const auto& [kind, api] = GetParam();
  const v1::JobRequest small_request = RequestFor(kind, api, api.size);
  const Cost small = MeasureWithRecords(small_request);
  ASSERT_EQ(small.status, absl::OkStatus());
  ExpectStopping(small_request, small);
  if (!kCountsAllocations) return;
  const Cost large = MeasureWithRecords(RequestFor(kind, api, 4 * api.size));
  ASSERT_EQ(large.status, absl::OkStatus());
  ExpectGrowthInProportion(kind, small, large);
  EXPECT_LE(large.most_steps_unchecked, MostStepsUnchecked(large));
}

INSTANTIATE_TEST_SUITE_P(Limits, EveryJob,
                         testing::Combine(testing::ValuesIn(kJobs),
                                          testing::ValuesIn(AwkwardApis().begin(),
                                                            AwkwardApis().end())),
                         [](const auto& test) {
                           return absl::StrCat(std::get<0>(test.param).name, "_",
                                               std::get<1>(test.param).name);
                         });

TEST(Limits, AreTriedOnEveryJobOfTheProtocol) {
  std::set<int> jobs;
  for (const JobKind& kind : kJobs) jobs.insert(Parse(kind).job_case());
  EXPECT_EQ(std::ssize(jobs), v1::JobRequest::descriptor()->field_count());
}

}  // namespace
}  // namespace apimeta
