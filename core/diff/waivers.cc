#include "core/diff/waivers.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/diagnostics.h"

namespace apimeta::diff {
namespace {

bool HoldsFor(const v1::Waiver& waiver, std::string_view api) {
  return waiver.api().empty() || waiver.api() == api;
}

}  // namespace

Waivers::Waivers(const v1::DiffOptions& options) : options_(options) {
  for (int i = 0; i < options.waivers_size(); ++i) {
    const v1::Waiver& waiver = options.waivers(i);
    if (HoldsFor(waiver, options.api())) by_change_[waiver.change()].push_back(i);
  }
}

absl::Status Waivers::Check() const {
  for (const v1::Waiver& waiver : options_.waivers()) {
    const std::string_view reason = absl::StripAsciiWhitespace(waiver.reason());
    if (waiver.change().empty()) {
      return Error(
          v1::ERROR_REASON_INVALID_CONFIGURATION,
          "A waiver names no 'change'. Give it the id of one, as --format waivers lists them.");
    }
    if (reason.empty() || reason.size() > kMaxNameBytes) {
      return Error(
          v1::ERROR_REASON_INVALID_CONFIGURATION,
          Printable(absl::StrCat("The waiver of ", Quoted(waiver.change()),
                                 " needs a 'reason', of at most ", kMaxNameBytes, " bytes.")));
    }
  }
  return absl::OkStatus();
}

std::string_view Waivers::ReasonFor(std::string_view id) {
  std::string_view reason;
  for (const std::string_view key : {id, id.substr(0, id.rfind(" @"))}) {
    const auto found = by_change_.find(key);
    if (found == by_change_.end()) continue;
    used_.insert(found->first);
    if (reason.empty()) reason = options_.waivers(found->second.front()).reason();
  }
  return reason;
}

std::vector<int> Waivers::Unused() const {
  std::vector<int> unused;
  for (const auto& [change, positions] : by_change_) {
    if (!used_.contains(change)) unused.insert(unused.end(), positions.begin(), positions.end());
  }
  std::ranges::sort(unused);
  return unused;
}

}  // namespace apimeta::diff
