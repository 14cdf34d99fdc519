#include "clients/cli/api_folder.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "clients/cpp/file_resolver.h"

namespace apimeta::cli {
namespace {

namespace fs = std::filesystem;

bool IsPassedOver(const fs::path& name) {
  return name.native().starts_with('.') || name == "node_modules";
}

}  // namespace

CommonOptions WithRootAt(const fs::path& folder, CommonOptions options) {
  std::error_code ignored;
  if (options.root.empty() && !IsWithin(fs::current_path(ignored), fs::canonical(folder, ignored)))
    options.root = folder;
  return options;
}

bool MayBeApi(const fs::path& relative) {
  const std::string ending = absl::AsciiStrToLower(relative.extension().native());
  return (ending == ".json" || ending == ".yaml" || ending == ".yml") &&
         std::ranges::none_of(relative, IsPassedOver);
}

absl::StatusOr<std::vector<std::string>> ListDocuments(const fs::path& folder) {
  std::vector<std::string> files;
  std::error_code error, ignored;
  for (fs::recursive_directory_iterator
           at(folder, fs::directory_options::follow_directory_symlink, error),
       end;
       !error && at != end; at.increment(error)) {
    if (IsPassedOver(at->path().filename())) at.disable_recursion_pending();
    const fs::path relative = at->path().lexically_relative(folder);
    if (MayBeApi(relative) && !at->is_directory(ignored)) files.push_back(relative);
  }
  if (error)
    return absl::ErrnoToStatus(error.value(), absl::StrCat("Cannot list ", folder.native()));
  std::ranges::sort(files);
  return files;
}

}  // namespace apimeta::cli
