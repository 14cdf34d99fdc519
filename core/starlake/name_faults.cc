#include "core/starlake/name_faults.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/output/unique_names.h"
#include "core/starlake/common/accepted.h"
#include "core/starlake/merge/file_editor.h"

namespace apimeta::starlake {
namespace {

constexpr std::string_view kRule =
    "It takes two or more letters, digits and '_', and no digit first. ";
constexpr std::string_view kRepair = "--repair (options.repair) renames it.";

struct Faults {
  std::vector<std::string> renames;
  std::vector<std::string> keys;
};

void Collect(const Attributes& attributes, Renaming renaming, Faults& faults) {
  // Of names that are equal but for their case, one has a number.
  bool has_numbered = false;
  for (const v1::StarlakeAttribute& attribute : attributes) {
    CountSteps();
    Collect(attribute.attributes(), renaming, faults);
    if (attribute.rename().empty()) continue;
    has_numbered |= absl::ascii_isdigit(attribute.rename().back());
    if (renaming == Renaming::kOnLoad && !IsAcceptedName(attribute.rename(), NameOf::kColumn))
      faults.renames.push_back(Quoted(attribute.rename()));
  }
  if (!has_numbered) return;
  UniqueNames names;
  for (const v1::StarlakeAttribute& attribute : attributes) {
    if (!names.Claim(attribute.name()))
      faults.keys.push_back(Quoted(attribute.name()) + " differs from a sibling only in case");
  }
}

}  // namespace

void CheckDomainName(const DomainCandidates& domain, Diagnostics& diagnostics) {
  if (IsAcceptedName(domain.name, NameOf::kDomain)) return;
  diagnostics.Warn(v1::DIAGNOSTIC_CODE_WOULD_NOT_LOAD, {},
                   absl::StrCat("Starlake would refuse the domain's name ", Quoted(domain.name),
                                ". ", kRule, domain.is_default ? kRepair : "Choose another."));
}

void CheckNames(const v1::StarlakeTable& table, const Candidate& source, Renaming renaming,
                Diagnostics& diagnostics) {
  const auto warn = [&](const auto&... parts) {
    diagnostics.Warn(v1::DIAGNOSTIC_CODE_WOULD_NOT_LOAD, source.operation->place,
                     absl::StrCat(parts...), source.path->name);
  };
  if (!IsAcceptedName(table.name(), NameOf::kTable)) {
    warn("Starlake would refuse the table's name ", Quoted(table.name()), ". ", kRule,
         renaming == Renaming::kAsSent ? kRepair : "A basePath or a route's 'as' can change it.");
  }
  if (renaming == Renaming::kOnExtract) return;
  Faults faults;
  for (const v1::StarlakeAttribute& attribute : table.attributes()) {
    if (absl::StrContains(attribute.name(), '.'))
      faults.keys.push_back("it takes the '.' in " + Quoted(attribute.name()) + " for a step");
  }
  Collect(table.attributes(), renaming, faults);
  if (!faults.renames.empty()) {
    warn("Starlake would refuse a rename in the table ", Quoted(table.name()), ": ",
         FirstFew(faults.renames), ". ", kRule, "Change it in the table's file.");
  }
  if (!faults.keys.empty()) {
    warn(
        "Starlake's Spark loader may fail on the table ", Quoted(table.name()), ": ",
        FirstFew(faults.keys),
        ". Rename such a key as you extract, or write '# apimeta: omit NAME' in the table's file.");
  }
}

}  // namespace apimeta::starlake
