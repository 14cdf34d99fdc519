#ifndef APIMETA_CLIENTS_CLI_FILE_TRANSACTION_H_
#define APIMETA_CLIENTS_CLI_FILE_TRANSACTION_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace apimeta::cli {

// Writes many files, or none of them. Each is replaced in one step, and keeps its permissions.
class FileTransaction {
 public:
  FileTransaction() = default;
  FileTransaction(const FileTransaction&) = delete;
  // Takes back what has not been committed.
  ~FileTransaction();

  // Writes `text` beside `path`, or beside its target if it is a symbolic link.
  absl::Status Stage(const std::filesystem::path& path, const std::string& text);

  absl::Status Commit();

 private:
  struct Staged {
    std::filesystem::path target;
    std::filesystem::path fresh;
    // Empty if the target is new.
    std::filesystem::path backup;
    bool in_place = false;
  };

  absl::Status MakeFolder(const std::filesystem::path& folder);

  std::vector<Staged> files_;
  // Each after its parent.
  std::vector<std::filesystem::path> new_folders_;
  bool committed_ = false;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_FILE_TRANSACTION_H_
