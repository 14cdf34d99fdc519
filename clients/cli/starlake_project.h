#ifndef APIMETA_CLIENTS_CLI_STARLAKE_PROJECT_H_
#define APIMETA_CLIENTS_CLI_STARLAKE_PROJECT_H_

#include <filesystem>
#include <map>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "apimeta/v1/starlake_config.pb.h"

namespace apimeta::cli {

// The folder that holds Starlake's `metadata`, which need not exist yet.
class StarlakeProject {
 public:
  // The project that holds the file `config`, if one does; else $SL_ROOT; else the nearest project
  // at or above the working directory; else the working directory.
  static absl::StatusOr<StarlakeProject> Find(const std::string& config);

  std::filesystem::path load_folder() const { return root_ / "metadata/load"; }
  std::filesystem::path incoming_folder() const { return root_ / "datasets/incoming"; }

  // `config` is a file, or the name of one in metadata/extract.
  absl::StatusOr<v1::StarlakeConfig> ReadConfig(const std::string& config) const;

  // The file or URL of a connection. An empty name is the application's default connection.
  absl::StatusOr<std::string> DocumentOf(std::string connection) const;

 private:
  explicit StarlakeProject(std::filesystem::path root) : root_(std::move(root)) {}

  absl::Status ReadVariables(const std::string& file);
  // `inside` lists the variables that are being expanded, between spaces, to detect a cycle.
  absl::StatusOr<std::string> ValueOf(const std::string& variable,
                                      const std::string& inside = " ") const;

  std::filesystem::path root_;
  std::map<std::string, std::string> variables_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_STARLAKE_PROJECT_H_
