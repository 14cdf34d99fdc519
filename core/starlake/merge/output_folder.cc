#include "core/starlake/merge/output_folder.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/starlake/common/accepted.h"
#include "core/starlake/merge/file_editor.h"
#include "core/starlake/yaml/yaml_reader.h"
#include "core/starlake/yaml/yaml_writer.h"

namespace apimeta::starlake {
namespace {

constexpr std::string_view kExtension = ".sl.yml";

std::string_view TableOf(std::string_view path) {
  path.remove_suffix(kExtension.size());
  return path.substr(path.find('/') + 1);
}

}  // namespace

std::string OutputFolder::PathOf(std::string_view domain, std::string_view table) const {
  std::string path = absl::StrCat(domain, "/", table, kExtension);
  const auto spelling = spellings_.find(path);
  return existing_.contains(path) || spelling == spellings_.end() ? path : spelling->second;
}

absl::Status OutputFolder::AddExisting(v1::StarlakeExistingFile file) {
  const std::string name = Printable(Quoted(file.path()));
  const int64_t size = file.text().size();
  APIMETA_RETURN_IF_ERROR(budget_.CountDocumentBytes(name, size + file.path().size(), size));
  if (!file.path().ends_with(kExtension) || std::ranges::count(file.path(), '/') != 1 ||
      file.path().size() > kMaxNameBytes ||
      !existing_.try_emplace(file.path(), std::move(*file.mutable_text())).second) {
    return Error(v1::ERROR_REASON_INVALID_REQUEST,
                 absl::StrCat("The entry ", name,
                              " of existing_files needs a path of its own, such as "
                              "'domain/table.sl.yml'."));
  }
  NoteSpelling(file.path());
  if (options_.records) record_pointers_.merge(DirectivesInLines(existing_[file.path()]).records);
  return absl::OkStatus();
}

void OutputFolder::NoteSpelling(const std::string& path) {
  const size_t slash = path.find('/');
  std::string& spelling =
      spellings_[path.substr(0, slash) + absl::AsciiStrToLower(path.substr(slash))];
  spelling = std::max(spelling, path);
}

std::vector<std::string> OutputFolder::PathsIn(std::string_view domain) const {
  const std::string folder = absl::StrCat(domain, "/");
  std::vector<std::string> paths;
  for (auto file = existing_.lower_bound(folder);
       file != existing_.end() && file->first.starts_with(folder); ++file) {
    CountSteps();
    paths.push_back(file->first);
  }
  return paths;
}

std::vector<std::string> OutputFolder::TablesOf(std::string_view domain) const {
  std::vector<std::string> tables = PathsIn(domain);
  for (std::string& table : tables) table = std::string(TableOf(table));
  return tables;
}

void OutputFolder::Move(const std::string& from, const std::string& to) {
  if (existing_.contains(to)) return;
  existing_[to] = std::move(existing_.extract(from).mapped());
  const auto earlier = previous_paths_.extract(from);
  previous_paths_[to] = earlier ? earlier.mapped() : from;
  NoteSpelling(to);
}

std::string OutputFolder::NameDomain(const std::string& clean) {
  std::string accepted = AcceptedName(clean, NameOf::kDomain);
  if (accepted == clean) return accepted;
  const std::vector<std::string> paths = PathsIn(clean);
  if (!paths.empty() && !options_.repair) return clean;
  for (const std::string& path : paths) Move(path, accepted + path.substr(clean.size()));
  return accepted;
}

std::string OutputFolder::NameTable(std::string_view domain, const std::string& clean) {
  std::string accepted = AcceptedName(clean, NameOf::kTable);
  const std::string from = PathOf(domain, clean), to = PathOf(domain, accepted);
  if (existing_.contains(to) || !existing_.contains(from)) return accepted;
  if (!options_.repair) return clean;
  Move(from, to);
  return accepted;
}

absl::StatusOr<YamlNode> OutputFolder::ExistingTable(std::string_view domain,
                                                     std::string_view table) const {
  auto existing = existing_.end();
  if (options_.renaming == Renaming::kAsSent)
    existing = existing_.find(PathOf(domain, AcceptedName(table, NameOf::kTable)));
  if (existing == existing_.end()) existing = existing_.find(PathOf(domain, table));
  if (existing == existing_.end()) return YamlNode();
  APIMETA_ASSIGN_OR_RETURN(YamlFile file, ReadYaml(existing->second, existing->first));
  YamlNode* block = file.root.Find("table");
  return block == nullptr ? YamlNode() : std::move(*block);
}

void OutputFolder::Send(const std::string& path, v1::StarlakeFileState state,
                        std::string_view text) {
  const auto previous = previous_paths_.find(path);
  do {
    const std::string_view part = CutText(text, kPartBytes);
    text.remove_prefix(part.size());
    v1::StarlakeFile& file = *batches_.RoomFor(path.size() + part.size()).add_files();
    file.set_path(path);
    file.set_state(state);
    file.set_text(part);
    file.set_continued(!text.empty());
    if (previous != previous_paths_.end()) file.set_previous_path(previous->second);
  } while (!text.empty());
}

absl::Status OutputFolder::SendMerged(const std::string& path, std::string_view old_text,
                                      const YamlFile& file, std::vector<v1::StarlakeEdit> edits) {
  if (edits.empty()) {
    const bool moves = previous_paths_.contains(path);
    Send(path, moves ? v1::STARLAKE_FILE_STATE_CHANGED : v1::STARLAKE_FILE_STATE_UNCHANGED,
         moves ? old_text : "");
    return absl::OkStatus();
  }
  std::string text = WriteYaml(file.root) + file.comments_below;
  APIMETA_RETURN_IF_ERROR(CheckReadsBack(text, file.root, path));
  if (absl::StrContains(old_text, "\r\n")) absl::StrReplaceAll({{"\n", "\r\n"}}, &text);
  Send(path, v1::STARLAKE_FILE_STATE_CHANGED, text);
  for (v1::StarlakeEdit& edit : edits) {
    *batches_.RoomFor(edit.ByteSizeLong()).add_edits() = std::move(edit);
  }
  return absl::OkStatus();
}

absl::Status OutputFolder::WriteDomain(std::string_view domain, Diagnostics& diagnostics) {
  const std::string path = PathOf(domain, "_config");
  const auto existing = existing_.extract(path);
  if (!existing) {
    Send(path, v1::STARLAKE_FILE_STATE_CREATED,
         absl::StrCat("version: 1\nload:\n  name: ", DoubleQuoted(domain, true),
                      "\n  metadata:\n    format: \"JSON\"\n    encoding: \"UTF-8\"\n"));
    return absl::OkStatus();
  }
  APIMETA_ASSIGN_OR_RETURN(YamlFile file, ReadYaml(existing.mapped(), path));
  FileEditor editor(path, options_.repair, diagnostics);
  if (YamlNode* load = file.root.Find("load");
      load != nullptr && load->Has("name") && previous_paths_.contains(path)) {
    editor.SetText(*load, "", "name", domain);
  }
  return SendMerged(path, existing.mapped(), file, editor.Finish());
}

absl::Status OutputFolder::WriteTable(v1::StarlakeTable& table, TableOrigin origin,
                                      Diagnostics& diagnostics) {
  const std::string path = PathOf(table.domain(), table.name());
  const auto existing = existing_.extract(path);
  YamlFile file;
  if (existing) {
    APIMETA_ASSIGN_OR_RETURN(file, ReadYaml(existing.mapped(), path));
  }
  if (const auto previous = previous_paths_.find(path);
      previous != previous_paths_.end() && TableOf(previous->second) != TableOf(path)) {
    origin.previous_name = TableOf(previous->second);
  }
  APIMETA_ASSIGN_OR_RETURN(std::vector<v1::StarlakeEdit> edits,
                           MergeTable(table, origin, file, path, options_, diagnostics));
  if (existing) return SendMerged(path, existing.mapped(), file, std::move(edits));
  has_created_ = true;
  const std::string text = WriteYaml(file.root);
  file = {};  // Its memory is free before the text is copied.
  Send(path, v1::STARLAKE_FILE_STATE_CREATED, text);
  return absl::OkStatus();
}

void OutputFolder::ListStale(std::string_view domain, Diagnostics& diagnostics) {
  const bool has_created = std::exchange(has_created_, false);
  for (const std::string& path : PathsIn(domain)) {
    const auto file = existing_.extract(path);
    // Its rows may now be a new table's, or with `records` those of its list.
    if ((has_created || (options_.records && absl::StrContains(path, "_by_"))) &&
        absl::StrContains(file.mapped(), "privacy:")) {
      diagnostics.Warn(v1::DIAGNOSTIC_CODE_SETTING_LOST, {},
                       absl::StrCat(Quoted(path),
                                    " has privacy settings, and is no longer produced. "
                                    "If another table has its rows now, set them there."));
    }
    // It goes with its domain.
    const bool moves = previous_paths_.contains(path);
    Send(path, moves ? v1::STARLAKE_FILE_STATE_CHANGED : v1::STARLAKE_FILE_STATE_STALE,
         moves ? std::string_view(file.mapped()) : "");
  }
}

}  // namespace apimeta::starlake
