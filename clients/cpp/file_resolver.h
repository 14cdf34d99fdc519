#ifndef APIMETA_CLIENTS_CPP_FILE_RESOLVER_H_
#define APIMETA_CLIENTS_CPP_FILE_RESOLVER_H_

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "clients/cpp/resolver.h"

namespace apimeta {

// The file: URI of an absolute path, for `Source.uri`.
std::string FileUri(const std::filesystem::path& path);

// Whether `path` is `folder` or lies below it. Both are canonical.
bool IsWithin(const std::filesystem::path& folder, const std::filesystem::path& path);

// A resolver that gives the regular files below `root`, judged with symbolic links resolved. A
// relative URI starts from `root`. HTTP(S) is left to the server, and a `$ref` in a remote document
// may not read a local file. A path outside `root` gives OUT_OF_RANGE, whether it exists or not.
//
// Fails if `root` is not a folder.
absl::StatusOr<Resolver> MakeFileResolver(const std::filesystem::path& root);

// A resolver that leaves HTTP(S) to the server and refuses all else: for a source with a `url`.
absl::StatusOr<Resolution> ResolveWithoutFiles(const v1::DocumentRequest& request);

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_FILE_RESOLVER_H_
