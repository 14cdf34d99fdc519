#include "clients/cli/starlake_listing.h"

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/starlake/common/names.h"

namespace apimeta::cli {
namespace {

std::string StateName(v1::StarlakeFileState state) {
  return absl::AsciiStrToLower(
      absl::StripPrefix(v1::StarlakeFileState_Name(state), "STARLAKE_FILE_STATE_"));
}

// The lines of a removed attribute that only its user can have written.
std::string SettingsIn(std::string_view yaml) {
  std::vector<std::string_view> settings;
  for (std::string_view line : absl::StrSplit(yaml, '\n', absl::SkipWhitespace())) {
    line = absl::StripPrefix(absl::StripLeadingAsciiWhitespace(line), "- ");
    if (!starlake::IsGeneratedKey(line.substr(0, line.find(':')))) settings.push_back(line);
  }
  return settings.empty() ? "" : absl::StrCat(", with ", absl::StrJoin(settings, "; "));
}

std::string Line(const v1::StarlakeEdit& edit) {
  const std::string subject = edit.attribute().empty() ? "the table" : edit.attribute();
  switch (edit.kind()) {
    case v1::STARLAKE_EDIT_KIND_ADDED:
      return "added " + subject;
    case v1::STARLAKE_EDIT_KIND_REMOVED:
      return absl::StrCat("removed ", subject, SettingsIn(edit.old_value()));
    case v1::STARLAKE_EDIT_KIND_REORDERED:
      return "reordered the attributes of " + subject;
    default:
      return absl::StrCat("set ", edit.key(), " of ", subject, " to ", Quoted(edit.new_value()),
                          edit.old_value().empty() ? "" : ", from " + Quoted(edit.old_value()));
  }
}

}  // namespace

void StarlakeListing::Add(const v1::ExtractStarlakeResponse& batch) {
  absl::flat_hash_map<std::string_view, std::vector<const v1::StarlakeEdit*>> edits;
  for (const v1::StarlakeFile& file : batch.files()) edits.try_emplace(file.path());
  for (const v1::StarlakeEdit& edit : batch.edits()) {
    if (const auto file = edits.find(edit.path()); file != edits.end()) {
      file->second.push_back(&edit);
    } else {
      ListEdit(edit);  // Its file came in an earlier batch.
    }
  }
  for (const v1::StarlakeFile& file : batch.files()) {
    if (file.continued()) continue;
    ++counts_[file.state()];
    if (file.state() == v1::STARLAKE_FILE_STATE_UNCHANGED) continue;
    ListFile(file.path(), file.state());
    if (!file.previous_path().empty()) {
      lines_.Add({"  moved from ", Printable((folder_ / file.previous_path()).string())});
      ++line_count_;
    }
    for (const v1::StarlakeEdit* edit : edits[file.path()]) ListEdit(*edit);
  }
}

void StarlakeListing::ListFile(std::string_view path, v1::StarlakeFileState state) {
  last_listed_ = path;
  lines_.Add(
      {StateName(state), " ", Printable((folder_ / path).string()),
       state == v1::STARLAKE_FILE_STATE_STALE ? " (no longer produced; left as it is)" : ""});
  ++line_count_;
}

void StarlakeListing::ListEdit(const v1::StarlakeEdit& edit) {
  // The protocol lets other files come between a file and its edits.
  if (edit.path() != last_listed_) ListFile(edit.path(), v1::STARLAKE_FILE_STATE_CHANGED);
  lines_.Add({"  ", Printable(Line(edit))});
  ++line_count_;
}

absl::Status StarlakeListing::WriteTo(ResultSink& output) {
  render::Spool::Position at;
  for (int64_t i = 0; i < line_count_ && !output.failed(); ++i) {
    APIMETA_ASSIGN_OR_RETURN(const std::string_view line, lines_.Read(at));
    output.Write(line, "\n");
  }
  return output.Flush();
}

std::string StarlakeListing::Tally() const {
  return absl::StrJoin(counts_, ", ", [](std::string* out, const auto& entry) {
    absl::StrAppend(out, entry.second, " ", StateName(entry.first));
  });
}

}  // namespace apimeta::cli
