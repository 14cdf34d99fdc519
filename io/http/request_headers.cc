#include "io/http/request_headers.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace apimeta {
namespace {

// Each fetch in progress holds a copy.
constexpr size_t kMaxHeaderBytes = 64 << 10;

// Calls share connections, so none may say how a connection is used.
constexpr std::string_view kReserved[] = {"connection", "content-length", "host",
                                          "transfer-encoding", "upgrade"};

bool IsNameCharacter(char c) {
  return absl::ascii_isalnum(c) || absl::StrContains("!#$%&'*+-.^_`|~", c);
}

bool IsValueCharacter(char c) { return c == '\t' || !absl::ascii_iscntrl(c); }

absl::Status Invalid(std::string_view message) {
  return Error(v1::ERROR_REASON_INVALID_REQUEST, message);
}

}  // namespace

absl::StatusOr<RequestHeaders> RequestHeadersOf(const v1::Source& source) {
  std::vector<std::pair<std::string, std::string>> given;
  for (const v1::HttpHeader& header : source.headers())
    given.emplace_back(header.name(), header.value());
  APIMETA_ASSIGN_OR_RETURN(std::vector<std::string> lines, HeaderLinesOf(given));
  return RequestHeaders{source.has_url() ? source.url() : source.uri(), std::move(lines)};
}

absl::StatusOr<std::vector<std::string>> HeaderLinesOf(
    std::span<const std::pair<std::string, std::string>> headers) {
  std::vector<std::string> lines;
  size_t bytes = 0;
  int number = 0;
  for (const auto& [name, given] : headers) {
    ++number;
    if (name.empty() || !std::ranges::all_of(name, IsNameCharacter)) {
      // Not quoted: a common mistake is to put the whole line, with its secret, in the name.
      return Invalid(absl::StrCat("Header ", number,
                                  " has no valid name. Give a name such as Authorization, "
                                  "without a colon or spaces."));
    }
    if (std::ranges::count(kReserved, absl::AsciiStrToLower(name)) > 0) {
      return Invalid(absl::StrCat("The header ", Quoted(name), " cannot be set. Leave it out."));
    }
    if (!std::ranges::all_of(given, IsValueCharacter)) {
      return Invalid(absl::StrCat("The value of the header ", Quoted(name),
                                  " has a line break or another control character. Remove it."));
    }
    // The fetcher asks for the encodings that it can read.
    if (absl::EqualsIgnoreCase(name, "accept-encoding")) continue;
    const std::string_view value = absl::StripAsciiWhitespace(given);
    lines.push_back(absl::StrCat(name, value.empty() ? ";" : ": ", value));
    bytes += lines.back().size();
    if (bytes > kMaxHeaderBytes) return Invalid("The headers exceed 64 KiB. Send fewer.");
  }
  return lines;
}

}  // namespace apimeta
