#ifndef APIMETA_CORE_STARLAKE_MERGE_OUTPUT_FOLDER_H_
#define APIMETA_CORE_STARLAKE_MERGE_OUTPUT_FOLDER_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/starlake.pb.h"
#include "core/base/budget.h"
#include "core/model/diagnostics.h"
#include "core/output/batch_queue.h"
#include "core/starlake/merge/directives.h"
#include "core/starlake/merge/table_merger.h"
#include "core/starlake/yaml/yaml_node.h"

namespace apimeta::starlake {

// Works out the new content of each file in the output folder from the existing files, and queues
// it in batches. It does no I/O.
class OutputFolder {
 public:
  OutputFolder(BatchQueue<v1::ExtractStarlakeResponse>& batches, MergeOptions options,
               Budget& budget)
      : batches_(batches), options_(options), budget_(budget) {}

  absl::Status AddExisting(v1::StarlakeExistingFile file);

  // The name to use for a domain or a table whose `clean` name Starlake may refuse: normally
  // AcceptedName(). If files exist under the clean name, that name stays, unless a repair moves
  // them.
  std::string NameDomain(const std::string& clean);
  std::string NameTable(std::string_view domain, const std::string& clean);

  // The "# apimeta: records of" directives of the existing files.
  const RecordPointers& record_pointers() const { return record_pointers_; }

  // The `table` block of a table's existing file, or an empty node.
  absl::StatusOr<YamlNode> ExistingTable(std::string_view domain, std::string_view table) const;

  absl::Status WriteDomain(std::string_view domain, Diagnostics& diagnostics);
  // The attributes of `table` take the names that its existing file has for them.
  absl::Status WriteTable(v1::StarlakeTable& table, TableOrigin origin, Diagnostics& diagnostics);
  // The names of the domain's tables whose existing files have not been merged yet.
  std::vector<std::string> TablesOf(std::string_view domain) const;
  // Reports the domain's remaining existing files: as stale, unless a repair moves them.
  void ListStale(std::string_view domain, Diagnostics& diagnostics);

 private:
  // The existing file's path, which may differ in case.
  std::string PathOf(std::string_view domain, std::string_view table) const;
  std::vector<std::string> PathsIn(std::string_view domain) const;
  void Move(const std::string& from, const std::string& to);
  void NoteSpelling(const std::string& path);
  // Queues the result of merging into an existing file, whose text was `old_text`.
  absl::Status SendMerged(const std::string& path, std::string_view old_text, const YamlFile& file,
                          std::vector<v1::StarlakeEdit> edits);
  void Send(const std::string& path, v1::StarlakeFileState state, std::string_view text = {});

  BatchQueue<v1::ExtractStarlakeResponse>& batches_;
  MergeOptions options_;
  Budget& budget_;
  // The text of each existing file by its path. A file is removed once it is merged.
  std::map<std::string, std::string> existing_;
  // The real paths of existing files, keyed by the path with the file name in lower case.
  std::map<std::string, std::string> spellings_;
  // For each file that a repair moves, its old path, keyed by its new path.
  std::map<std::string, std::string> previous_paths_;
  RecordPointers record_pointers_;
  // A file has been created for a table of the current domain.
  bool has_created_ = false;
};

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_MERGE_OUTPUT_FOLDER_H_
