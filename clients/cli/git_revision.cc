#include "clients/cli/git_revision.h"

#include <memory>
#include <sstream>
#include <string_view>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "clients/cpp/file_resolver.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/uri.h"
#include "io/program.h"

namespace apimeta::cli {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<std::string> LineOf(std::vector<std::string> command) {
  APIMETA_ASSIGN_OR_RETURN(const std::string output, RunProgram(std::move(command)));
  return std::string(absl::StripSuffix(output, "\n"));
}

}  // namespace

bool GitRevision::IsMeantBy(const std::string& spec) {
  std::error_code ignored;
  return spec.find(':') > 0 && absl::StrContains(spec, ':') && !absl::StrContains(spec, "://") &&
         !fs::exists(spec, ignored);
}

absl::StatusOr<GitRevision> GitRevision::Open(const std::string& spec) {
  const std::string name = spec.substr(0, spec.find(':')), path = spec.substr(name.size() + 1);
  GitRevision revision;
  APIMETA_ASSIGN_OR_RETURN(revision.top_, LineOf({"git", "rev-parse", "--show-toplevel"}));
  absl::StatusOr<std::string> tree =
      LineOf({"git", "rev-parse", "--verify", "--end-of-options", name + "^{tree}"});
  if (!tree.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("The repository has no revision ", Quoted(name),
                     ". A shallow clone, as CI often makes, needs 'git fetch' for it first."));
  }
  revision.tree_ = *std::move(tree);
  std::error_code ignored;
  const bool is_from_here = path == "." || path.starts_with("./") || path.starts_with("../");
  revision.path_ =
      ((is_from_here ? fs::current_path(ignored) : revision.top_) / path).lexically_normal();
  if (!revision.path_.has_filename()) revision.path_ = revision.path_.parent_path();
  if (IsWithin(revision.top_, revision.path_)) return revision;
  return absl::InvalidArgumentError("The path is outside the repository.");
}

absl::StatusOr<std::vector<std::string>> GitRevision::List() const {
  const std::string folder = path_ == top_ ? "" : path_.lexically_relative(top_).native() + "/";
  APIMETA_ASSIGN_OR_RETURN(const std::string names,
                           RunProgram({"git", "--literal-pathspecs", "-C", top_, "ls-tree", "-r",
                                       "-z", "--name-only", tree_, "--", "./" + folder}));
  std::vector<std::string> files;
  for (std::string_view name : absl::StrSplit(names, '\0', absl::SkipEmpty())) {
    if (absl::ConsumePrefix(&name, folder)) files.emplace_back(name);
  }
  return files;
}

absl::StatusOr<std::string> GitRevision::Read(const fs::path& file) const {
  const fs::path normal = file.lexically_normal();
  if (!IsWithin(top_, normal) || absl::StrContains(normal.native(), '\n'))
    return absl::OutOfRangeError("the file is outside the repository");
  APIMETA_ASSIGN_OR_RETURN(
      const std::string answer,
      RunProgram({"git", "-C", top_, "cat-file", "--batch=%(objecttype)", "--follow-symlinks"},
                 absl::StrCat(tree_, ":", normal.lexically_relative(top_).native(), "\n")));
  std::string_view content = answer;
  if (!absl::ConsumePrefix(&content, "blob\n"))
    return absl::NotFoundError("the revision has no such file");
  return std::string(absl::StripSuffix(content, "\n"));
}

Input GitRevision::InputOf(const fs::path& file, const CommonOptions& options) const {
  Input input = {.source = SourceWith(options)};
  input.source.set_uri(FileUri(file));
  input.resolver = [revision =
                        *this](const v1::DocumentRequest& request) -> absl::StatusOr<Resolution> {
    std::string_view uri = request.uri();
    if (IsHttpUri(request.referenced_from().document()) || !absl::ConsumePrefix(&uri, "file://"))
      return ResolveWithoutFiles(request);
    APIMETA_ASSIGN_OR_RETURN(std::string content, revision.Read(PercentDecode(uri)));
    return Resolution{.content = std::make_unique<std::istringstream>(std::move(content))};
  };
  return input;
}

}  // namespace apimeta::cli
