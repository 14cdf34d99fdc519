#ifndef APIMETA_CLIENTS_CLI_DIFF_SIDE_H_
#define APIMETA_CLIENTS_CLI_DIFF_SIDE_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "clients/cli/git_revision.h"
#include "clients/cli/input.h"

namespace apimeta::cli {

// The OLD or the NEW of `apimeta diff`: one API or a folder of them, on disk or in a git revision.
class DiffSide {
 public:
  static absl::StatusOr<DiffSide> Open(const std::string& spec, const CommonOptions& options);

  bool is_folder() const { return is_folder_; }
  // False for a file that is not there.
  bool exists() const { return exists_; }
  // For a folder: its OpenAPI documents, sorted, without the files that they refer to.
  const std::vector<std::string>& apis() const { return apis_; }
  // For a folder: its other JSON and YAML files, sorted.
  const std::vector<std::string>& other_files() const { return other_files_; }

  // `api` is one of apis(), or "" if this side is a single document.
  absl::StatusOr<Input> InputOf(const std::string& api) const;

 private:
  DiffSide(std::string spec, const CommonOptions& options)
      : spec_(std::move(spec)), options_(options) {}

  absl::Status FindApis(const std::vector<std::string>& files);

  std::string spec_;
  CommonOptions options_;
  std::optional<GitRevision> revision_;
  bool is_folder_ = false;
  bool exists_ = true;
  std::vector<std::string> apis_;
  std::vector<std::string> other_files_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_DIFF_SIDE_H_
