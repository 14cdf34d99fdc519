#ifndef APIMETA_CORE_BASE_URI_H_
#define APIMETA_CORE_BASE_URI_H_

#include <optional>
#include <string>
#include <string_view>

namespace apimeta {

// Resolves `reference` against `base` (RFC 3986) and normalises it, without its fragment.
// Characters that a URI may not hold, such as spaces, are escaped first. A relative base gives a
// relative result that keeps its leading "..". Nothing if either is malformed.
std::optional<std::string> ResolveUri(std::string_view base, std::string_view reference);

// `uri` relative to the folder of `base` if they share scheme and host, else `uri` without any
// user name and password. Both are results of ResolveUri().
std::string RelativeUri(std::string_view base, std::string_view uri);

// `uri` without its query and fragment.
std::string_view WithoutQuery(std::string_view uri);

// What follows the last slash, or all of `path` if it has none: "orders" of "/customers/7/orders".
inline std::string_view LastSegmentOf(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

// `uri` for a message, without the parts that may be secret: user, password, query and fragment.
// It may be malformed: "http://me:pa/ss@host/a" gives "http://...@host/a".
std::string WithoutSecrets(std::string_view uri);

// `text`, such as a message, with the password removed from anything that looks like a URL.
std::string WithoutPasswords(std::string_view text);

// Writes each byte as a percent escape, except letters, digits and "-._~".
std::string PercentEncode(std::string_view text);

// The scheme, host and port of an HTTP(S) URL in lower case: "https://example.com:443". Nothing if
// it is another kind of URI, is malformed or has a user name.
std::optional<std::string> HttpOriginOf(std::string_view uri);

// Decodes percent escapes. "+" and malformed escapes stay as they are.
std::string PercentDecode(std::string_view text);

// Whether the scheme is http or https, in any case.
bool IsHttpUri(std::string_view uri);

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_URI_H_
