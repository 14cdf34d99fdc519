#ifndef APIMETA_CLIENTS_CLI_FILE_TRANSACTION_H_
#define APIMETA_CLIENTS_CLI_FILE_TRANSACTION_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "clients/cli/interrupt_watch.h"
#include "clients/cli/staging_folders.h"
#include "io/mutex.h"

namespace apimeta::cli {

// Writes many files, or none of them. Each is replaced atomically, and keeps its owner and mode. A
// signal that ends the process before the commit leaves nothing behind either.
class FileTransaction {
 public:
  // A file as it was when it was read. The commit fails if the file has changed since.
  struct Known {
    std::filesystem::path path;
    // Unset if there was no such file.
    std::optional<size_t> fingerprint;
  };

  static size_t FingerprintOf(std::string_view text);

  // With `is_durable`, a commit returns only when the files would outlast a loss of power.
  explicit FileTransaction(bool is_durable = false) : is_durable_(is_durable) {}
  FileTransaction(const FileTransaction&) = delete;
  // Rolls back whatever has not been committed.
  ~FileTransaction();

  // Starts the new content of a file in a temporary file beside it, or beside its target if it is a
  // symbolic link. It gets the owner and mode of `like`, if that exists.
  absl::Status Stage(const Known& file, const std::filesystem::path& like);
  // Appends to the file that was staged last.
  absl::Status Append(std::string_view text);
  void Remove(const Known& file);

  absl::Status Commit();

 private:
  // A file is overwritten in place only if a new one could not be given its owner.
  enum class Action : uint8_t { kCreate, kReplace, kOverwrite, kRemove };

  struct Staged {
    // A string, since an fs::path takes several times the memory.
    std::string target;
    std::optional<size_t> fingerprint;
    Action action = Action::kCreate;
  };

  absl::Status MakeFolder(const std::filesystem::path& folder)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::Status CloseFile() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Where the new text of a file waits, and where its old one is kept during the commit.
  std::filesystem::path Fresh(size_t index) const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  std::filesystem::path Backup(size_t index) const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::Status PutInPlace(size_t index) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void TakeBack(size_t index) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Removes the temporary files and, unless the transaction is committed, rolls it back.
  void CleanUp() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  bool OnInterrupt() ABSL_NO_THREAD_SAFETY_ANALYSIS;

  const bool is_durable_;
  Mutex mutex_;
  StagingFolders folders_ ABSL_GUARDED_BY(mutex_);
  std::vector<Staged> files_ ABSL_GUARDED_BY(mutex_);
  // How many of `files_` have replaced their targets.
  size_t in_place_ ABSL_GUARDED_BY(mutex_) = 0;
  // The folders that this created, each after its parent.
  std::vector<std::filesystem::path> new_folders_ ABSL_GUARDED_BY(mutex_);
  // The last of `files_`, and its path as the caller gave it.
  std::ofstream open_file_ ABSL_GUARDED_BY(mutex_);
  std::filesystem::path open_path_ ABSL_GUARDED_BY(mutex_);
  bool committed_ ABSL_GUARDED_BY(mutex_) = false;
  // Last, so that it ends before the rest is destroyed.
  InterruptWatch watch_{[this] { return OnInterrupt(); }};
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_FILE_TRANSACTION_H_
