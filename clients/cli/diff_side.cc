#include "clients/cli/diff_side.h"

#include <algorithm>
#include <filesystem>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "clients/cli/api_folder.h"
#include "core/base/error.h"
#include "core/base/uri.h"
#include "core/document/parse.h"
#include "io/text_file.h"

namespace apimeta::cli {
namespace {

namespace fs = std::filesystem;

// One that cannot be parsed or lacks its version counts, so that its job fails and no broken API
// goes unseen.
bool IsApi(const std::string& name, std::string text, const Limits& limits) {
  Budget budget(limits);
  const absl::StatusOr<std::unique_ptr<Document>> parsed =
      ParseDocument("", name, std::move(text), budget);
  if (!parsed.ok()) return true;
  const Value& root = (*parsed)->root();
  return root.Find("openapi") != nullptr || root.Find("swagger") != nullptr ||
         (root.Find("info") != nullptr && root.Find("paths") != nullptr);
}

}  // namespace

absl::StatusOr<DiffSide> DiffSide::Open(const std::string& spec, const CommonOptions& options) {
  DiffSide side(spec, options);
  std::vector<std::string> files;
  std::error_code ignored;
  if (GitRevision::IsMeantBy(spec)) {
    APIMETA_ASSIGN_OR_RETURN(side.revision_, GitRevision::Open(spec));
    APIMETA_ASSIGN_OR_RETURN(files, side.revision_->List());
    side.is_folder_ = !files.empty();
    side.exists_ =
        side.is_folder_ || !absl::IsNotFound(side.revision_->Read(side.revision_->path()).status());
    std::erase_if(files, [](const std::string& file) { return !MayBeApi(file); });
    std::ranges::sort(files);
  } else if (fs::is_directory(spec, ignored)) {
    APIMETA_ASSIGN_OR_RETURN(files, ListDocuments(spec));
    side.is_folder_ = true;
    side.options_ = WithRootAt(spec, options);
  } else {
    side.exists_ = spec == "-" || absl::StrContains(spec, "://") || fs::exists(spec, ignored);
  }
  APIMETA_RETURN_IF_ERROR(side.FindApis(files));
  return side;
}

absl::Status DiffSide::FindApis(const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    APIMETA_ASSIGN_OR_RETURN(std::string text, revision_ ? revision_->Read(revision_->path() / file)
                                                         : ReadFile(fs::path(spec_) / file));
    (IsApi(file, std::move(text), options_.limits) ? apis_ : other_files_).push_back(file);
  }
  return absl::OkStatus();
}

absl::StatusOr<Input> DiffSide::InputOf(const std::string& api) const {
  if (revision_)
    return revision_->InputOf(api.empty() ? revision_->path() : revision_->path() / api, options_);
  const std::string spec = api.empty() ? spec_ : (fs::path(spec_) / api).native();
  absl::StatusOr<Input> input = OpenInput(spec, options_);
  if (!input.ok()) {
    return absl::Status(input.status().code(),
                        absl::StrCat(InputName(spec), ": ", input.status().message()));
  }
  std::error_code ignored;
  if (IsHttpUri(spec) || (spec != "-" && fs::is_regular_file(spec, ignored))) return input;
  // Its references would lead to the files of the other version, and so hide their changes.
  input->resolver = [resolve = std::move(input->resolver)](
                        const v1::DocumentRequest& request) -> absl::StatusOr<Resolution> {
    if (!request.has_referenced_from() || IsHttpUri(request.uri())) return resolve(request);
    return absl::FailedPreconditionError(
        "a version from a pipe has no files of its own. Give it as a file in its own folder, or as "
        "a git revision such as main:openapi.yaml");
  };
  return input;
}

}  // namespace apimeta::cli
