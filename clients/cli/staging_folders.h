#ifndef APIMETA_CLIENTS_CLI_STAGING_FOLDERS_H_
#define APIMETA_CLIENTS_CLI_STAGING_FOLDERS_H_

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace apimeta::cli {

// The folders in which this run has temporary files. Each is locked while this object lives, so
// that another run does not take those files for the leftovers of a killed run.
class StagingFolders {
 public:
  StagingFolders();
  StagingFolders(const StagingFolders&) = delete;
  ~StagingFolders();

  // Call it before creating the first temporary file in `folder`.
  void Lock(const std::filesystem::path& folder);

  // The path of a hidden file beside `file`, with a name that no other run uses.
  std::filesystem::path Beside(std::filesystem::path file, size_t number,
                               std::string_view extension) const;

 private:
  const std::string prefix_;
  std::map<std::filesystem::path, int> descriptors_;
};

// Removes the temporary files in `folder`, unless a run is at work there.
void RemoveLeftovers(const std::filesystem::path& folder);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_STAGING_FOLDERS_H_
