#ifndef APIMETA_CLIENTS_CLI_STARLAKE_FILES_H_
#define APIMETA_CLIENTS_CLI_STARLAKE_FILES_H_

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "apimeta/v1/starlake.pb.h"
#include "clients/cli/file_transaction.h"

namespace apimeta::cli {

// Adds the files that `folder` has for the request's domains, or for all if it names none.
absl::Status AddExistingFiles(const std::filesystem::path& folder,
                              v1::ExtractStarlakeRequest& request);

// The files of a result. Each is staged on disk as its parts arrive.
class StarlakeFiles {
 public:
  // `request` has the files as they were read. A `dry_run` only checks the files' names.
  StarlakeFiles(std::filesystem::path folder, const v1::ExtractStarlakeRequest& request,
                bool dry_run);

  absl::Status Add(const v1::ExtractStarlakeResponse& batch);

  // Writes all created and changed files, or none. It writes none if one of them has been modified
  // on disk since it was read.
  absl::Status Commit();

 private:
  FileTransaction::Known KnownOf(const std::string& path) const;
  // Removes the temporary files that killed runs have left behind.
  void Sweep() const;

  const std::filesystem::path folder_;
  // By path.
  absl::flat_hash_map<std::string, size_t> fingerprints_;
  std::vector<std::string> moved_;
  std::optional<FileTransaction> transaction_;
  // Whether the next part belongs to the file before it.
  bool continued_ = false;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_STARLAKE_FILES_H_
