// Runs every job on a document. A line "#file URI" starts another document that it may refer to.

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "core/base/error.h"
#include "google/protobuf/text_format.h"
#include "tests/fuzz/checks.h"

namespace apimeta::fuzz {
namespace {

// JobRequests without their sources.
constexpr std::string_view kJobs[] = {
    "catalog {options {schema: 'all'}}",
    "catalog {options {share_classes: true skip_request_bodies: true}}",
    "starlake {options {include_files: true unfold {max_fields: 50}}}",
    "starlake {options {unfold {max_levels: 3}} config {domains {name: 'd' routes {explode {}}}}}",
    "catalog {options {schema: 'all' only_pii: true}}",
    "starlake {options {include_files: true tag_pii: true add_keys: true unfold {max_fields: 50}}}",
    "diff {}",
    "sql_tables {options {profile: SQL_PROFILE_RECORDS unfold {max_fields: 50}}}",
    "sql_tables {options {apply_suggestions: true unfold {max_fields: 50}}}",
    "sql_tables {config {array_handling: ARRAY_HANDLING_BOTH}}",
    "catalog {options {schema: 'all'} render {format: RENDER_FORMAT_JSONL}}",
    "diff {options {empty_baseline: true}}",
    "inventory {apis {} apis {} options {unfold {max_fields: 20}}}",
    "inventory {apis {} render {format: RENDER_FORMAT_HTML}}",
    "inventory {apis {} apis {} render {format: RENDER_FORMAT_DATAHUB}}",
    "inventory {apis {} render {format: RENDER_FORMAT_OPENMETADATA}}",
};

std::vector<v1::JobRequest> ParseJobs() {
  std::vector<v1::JobRequest> jobs;
  std::set<int> kinds;
  for (const std::string_view text : kJobs) {
    Require(google::protobuf::TextFormat::ParseFromString(text, &jobs.emplace_back()),
            "kJobs holds requests", text);
    kinds.insert(jobs.back().job_case());
  }
  Require(std::cmp_equal(kinds.size(), v1::JobRequest::descriptor()->field_count()),
          "kJobs has a line for each job");
  return jobs;
}

void SetSources(v1::JobRequest& request, const v1::Source& source) {
  for (int i = 0; i < request.inventory().apis_size(); ++i)
    *request.mutable_inventory()->mutable_apis(i)->mutable_source() = source;
  google::protobuf::Message& job = *v1::JobRequest::GetReflection()->MutableMessage(
      &request, v1::JobRequest::descriptor()->FindFieldByNumber(request.job_case()));
  for (int i = 0; i < job.GetDescriptor()->field_count(); ++i) {
    const google::protobuf::FieldDescriptor* field = job.GetDescriptor()->field(i);
    if (field->message_type() != v1::Source::descriptor()) continue;
    job.GetReflection()->MutableMessage(&job, field)->CopyFrom(source);
  }
  if (request.diff().options().empty_baseline()) request.mutable_diff()->clear_old_source();
}

void Fuzz(std::string_view input) {
  static const std::vector<v1::JobRequest> jobs = ParseJobs();
  const std::vector<std::string_view> parts = absl::StrSplit(input, "\n#file ");
  Files files;
  for (size_t i = 1; i < parts.size(); ++i) {
    files.insert(Files::value_type(absl::StrSplit(parts[i], absl::MaxSplits('\n', 1))));
  }
  v1::Source source;
  source.set_content(parts.front());
  source.set_allow_unresolved(input.size() % 8 != 0);
  for (v1::JobRequest request : jobs) {
    SetSources(request, source);
    // Every job parses in the same way.
    if (ReasonOf(RunChecked(request, files).status()) == v1::ERROR_REASON_SYNTAX_ERROR) return;
  }
}

}  // namespace
}  // namespace apimeta::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  apimeta::fuzz::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
