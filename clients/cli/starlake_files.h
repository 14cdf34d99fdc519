#ifndef APIMETA_CLIENTS_CLI_STARLAKE_FILES_H_
#define APIMETA_CLIENTS_CLI_STARLAKE_FILES_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "apimeta/v1/starlake.pb.h"
#include "clients/cli/output.h"

namespace apimeta::cli {

// Adds the files that `folder` has for the request's domains, or for all if it names none.
absl::Status AddExistingFiles(const std::filesystem::path& folder,
                              v1::ExtractStarlakeRequest& request);

// The files of a result, held until it is whole.
class StarlakeFiles {
 public:
  absl::Status Add(const v1::ExtractStarlakeResponse& batch);

  // Writes all that are created or changed, or none.
  absl::Status WriteTo(const std::filesystem::path& folder) const;

  // A line for each file but the unchanged ones, and one for each edit.
  void List(const std::filesystem::path& folder, Output& output) const;
  // "2 created, 1 unchanged".
  std::string Tally() const;

 private:
  struct File {
    v1::StarlakeFile content;
    std::vector<std::string> edits;
  };

  std::vector<File> files_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_STARLAKE_FILES_H_
