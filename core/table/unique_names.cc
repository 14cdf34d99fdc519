#include "core/table/unique_names.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace apimeta {

bool UniqueNames::Has(std::string_view name) const {
  return taken_.contains(absl::AsciiStrToLower(name));
}

bool UniqueNames::Claim(std::string_view name) {
  return taken_.try_emplace(absl::AsciiStrToLower(name), 1).second;
}

std::string UniqueNames::Numbered(std::string_view name) {
  if (Claim(name)) return std::string(name);
  const std::string key = absl::AsciiStrToLower(name);
  while (true) {
    std::string numbered = absl::StrCat(name, "_", ++taken_[key]);
    if (Claim(numbered)) return numbered;
  }
}

}  // namespace apimeta
