#ifndef APIMETA_CLIENTS_CLI_GIT_REVISION_H_
#define APIMETA_CLIENTS_CLI_GIT_REVISION_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/cli/input.h"
#include "clients/cli/options.h"

namespace apimeta::cli {

// A file or a folder at one revision of the git repository around the working directory.
class GitRevision {
 public:
  // Whether `spec` is meant as REVISION:PATH, since no file has that name.
  static bool IsMeantBy(const std::string& spec);

  // As in `git show`, the path starts at the repository's top, or with "./" at the working
  // directory. It need not exist.
  static absl::StatusOr<GitRevision> Open(const std::string& spec);

  // Where the path is in the working tree.
  const std::filesystem::path& path() const { return path_; }

  // The files below the path, relative to it. None if it is no folder.
  absl::StatusOr<std::vector<std::string>> List() const;

  // NOT_FOUND if the revision has no such file. `file` is absolute, as path() is.
  absl::StatusOr<std::string> Read(const std::filesystem::path& file) const;

  // The document in `file`. The files that it refers to come from the same revision.
  Input InputOf(const std::filesystem::path& file, const CommonOptions& options) const;

 private:
  std::filesystem::path top_;
  std::filesystem::path path_;
  // The id of the revision's tree.
  std::string tree_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_GIT_REVISION_H_
