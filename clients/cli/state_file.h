#ifndef APIMETA_CLIENTS_CLI_STATE_FILE_H_
#define APIMETA_CLIENTS_CLI_STATE_FILE_H_

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace apimeta::cli {

// The checkpoints of incremental reads, in a JSON file of version 1:
//
//   {"version": 1, "checkpoints": {"issues": "CAER..."}}
class StateFile {
 public:
  // A file that is not there is an empty state. One that is damaged is an error.
  static absl::StatusOr<StateFile> Open(const std::filesystem::path& path);

  // Empty if there is none.
  std::string CheckpointOf(const std::string& key) const;

  // Call it only once the rows are safely stored. The file is replaced atomically. Fails if another
  // run has saved it meanwhile.
  absl::Status Save(const std::map<std::string, std::string>& changed);

 private:
  std::filesystem::path path_;
  std::optional<size_t> fingerprint_;
  std::map<std::string, std::string> checkpoints_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_STATE_FILE_H_
