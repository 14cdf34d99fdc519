#include "clients/cli/report.h"

#include <algorithm>
#include <cstdio>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "core/base/text.h"
#include "core/base/uri.h"

namespace apimeta::cli {
namespace {

constexpr size_t kWarningsListed = 20;

// DIAGNOSTIC_CODE_NOT_JSON is "not-json". A newer server's code is a number.
std::string KindOf(v1::DiagnosticCode code) {
  if (!v1::DiagnosticCode_IsValid(code)) return absl::StrCat("code-", static_cast<int>(code));
  std::string kind =
      absl::AsciiStrToLower(absl::StripPrefix(v1::DiagnosticCode_Name(code), "DIAGNOSTIC_CODE_"));
  std::ranges::replace(kind, '_', '-');
  return kind;
}

std::string Line(const v1::Diagnostic& diagnostic) {
  const v1::Location& place = diagnostic.location();
  return absl::StrCat(
      diagnostic.severity() == v1::SEVERITY_INFO ? "info: " : "warning: ",
      diagnostic.has_location() ? absl::StrCat(place.document(), "#", place.pointer(), ": ") : "",
      diagnostic.message(), " [", KindOf(diagnostic.code()), "]");
}

std::string Tally(const std::map<v1::DiagnosticCode, int64_t>& counts) {
  const auto one = [](std::string* out, const auto& entry) {
    absl::StrAppend(out, entry.second, " ", KindOf(entry.first));
  };
  return absl::StrCat(absl::StrJoin(counts, ", ", one), " (--verbose lists them)");
}

}  // namespace

void Tell(std::string_view line) { std::fputs((Printable(line) + "\n").c_str(), stderr); }

void Report::Add(const v1::Diagnostic& diagnostic) {
  if (verbosity_ == Verbosity::kVerbose) {
    Note(Line(diagnostic));
  } else if (diagnostic.code() == v1::DIAGNOSTIC_CODE_ADVICE ||
             diagnostic.code() == v1::DIAGNOSTIC_CODE_DEFAULT_SCHEMA) {
    advice_.push_back("note: " + diagnostic.message());
  } else if (diagnostic.severity() == v1::SEVERITY_INFO) {
    ++infos_[diagnostic.code()];
  } else if (first_warnings_.size() < kWarningsListed ||
             diagnostic.code() == v1::DIAGNOSTIC_CODE_SETTING_LOST) {
    // A second run could not tell of a lost setting again.
    first_warnings_.push_back(Line(diagnostic));
  } else {
    ++further_warnings_[diagnostic.code()];
  }
}

void Report::Show(const v1::Diagnostic& diagnostic) const { Note(Line(diagnostic)); }

void Report::Note(std::string_view text) const {
  if (verbosity_ != Verbosity::kQuiet) Tell(absl::StrCat(subject_, ": ", text));
}

void Report::Succeed(std::string_view summary) const {
  TellDiagnostics();
  Note(summary);
}

void Report::Fail(const absl::Status& error) const {
  TellDiagnostics();
  Tell(absl::StrCat(subject_, ": error: ", WithoutPasswords(error.message())));
}

void Report::TellDiagnostics() const {
  for (const std::string& warning : first_warnings_) Note(warning);
  if (!further_warnings_.empty()) Note("more warnings: " + Tally(further_warnings_));
  if (!infos_.empty()) Note("info: " + Tally(infos_));
  for (const std::string& advice : advice_) Note(advice);
}

}  // namespace apimeta::cli
