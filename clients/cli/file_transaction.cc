#include "clients/cli/file_transaction.h"

#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <ranges>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"

namespace apimeta::cli {
namespace {

namespace fs = std::filesystem;

absl::Status CannotWrite(const fs::path& path, int error) {
  return absl::ErrnoToStatus(error,
                             absl::StrCat("No file was changed. Cannot write ", path.string()));
}

}  // namespace

FileTransaction::~FileTransaction() {
  std::error_code ignored;
  for (const Staged& file : files_) {
    if (!file.in_place) fs::remove(file.fresh, ignored);
    if (committed_ || !file.in_place) {
      fs::remove(file.backup, ignored);
    } else if (file.backup.empty()) {
      fs::remove(file.target, ignored);
    } else {
      fs::rename(file.backup, file.target, ignored);
    }
  }
  if (committed_) return;
  for (const fs::path& folder : new_folders_ | std::views::reverse) fs::remove(folder, ignored);
}

absl::Status FileTransaction::MakeFolder(const fs::path& folder) {
  std::error_code error;
  if (!folder.has_relative_path() || fs::is_directory(folder, error)) return absl::OkStatus();
  APIMETA_RETURN_IF_ERROR(MakeFolder(folder.parent_path()));
  if (fs::create_directory(folder, error)) new_folders_.push_back(folder);
  return error ? CannotWrite(folder, error.value()) : absl::OkStatus();
}

absl::Status FileTransaction::Stage(const fs::path& path, const std::string& text) {
  APIMETA_RETURN_IF_ERROR(MakeFolder(path.parent_path()));
  std::error_code error;
  const bool exists = fs::exists(path, error);
  const fs::path target = exists ? fs::canonical(path, error) : path;
  if (error) return CannotWrite(path, error.value());
  const fs::path stem =
      target.parent_path() / absl::StrCat(".apimeta-", getpid(), "-", files_.size());
  const Staged& file =
      files_.emplace_back(target, stem.string() + ".new", exists ? stem.string() + ".old" : "");

  std::ofstream out(file.fresh, std::ios::binary);
  out << text;
  out.close();
  if (out.fail()) return CannotWrite(path, errno);
  if (exists && fs::copy_file(target, file.backup, error)) {
    fs::permissions(file.fresh, fs::status(target, error).permissions(), error);
  }
  return error ? CannotWrite(path, error.value()) : absl::OkStatus();
}

absl::Status FileTransaction::Commit() {
  for (Staged& file : files_) {
    std::error_code error;
    fs::rename(file.fresh, file.target, error);
    if (error) return CannotWrite(file.target, error.value());
    file.in_place = true;
  }
  committed_ = true;
  return absl::OkStatus();
}

}  // namespace apimeta::cli
