#ifndef APIMETA_CLIENTS_CLI_STARLAKE_LISTING_H_
#define APIMETA_CLIENTS_CLI_STARLAKE_LISTING_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "apimeta/v1/starlake.pb.h"
#include "clients/cli/options.h"
#include "clients/cli/result_sink.h"
#include "clients/cli/scratch_disk.h"
#include "core/render/spool.h"

namespace apimeta::cli {

// What the user is told of the files of a result. Its lines wait in a spool until the files are
// written.
class StarlakeListing {
 public:
  StarlakeListing(std::filesystem::path folder, Verbosity verbosity)
      : folder_(std::move(folder)), disk_(verbosity) {}

  void Add(const v1::ExtractStarlakeResponse& batch);

  // A line for each file but the unchanged ones, and below it one for each of its edits.
  absl::Status WriteTo(ResultSink& output);
  bool has_changes() const {
    return counts_.contains(v1::STARLAKE_FILE_STATE_CREATED) ||
           counts_.contains(v1::STARLAKE_FILE_STATE_CHANGED);
  }
  // "2 created, 1 unchanged".
  std::string Tally() const;

 private:
  void ListFile(std::string_view path, v1::StarlakeFileState state);
  void ListEdit(const v1::StarlakeEdit& edit);

  const std::filesystem::path folder_;
  ScratchDisk disk_;
  render::Spool lines_{&disk_};
  int64_t line_count_ = 0;
  std::string last_listed_;
  std::map<v1::StarlakeFileState, int> counts_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_STARLAKE_LISTING_H_
