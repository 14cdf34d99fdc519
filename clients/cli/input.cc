#include "clients/cli/input.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "clients/cpp/file_resolver.h"
#include "clients/cpp/replay.h"
#include "core/base/error.h"
#include "core/base/uri.h"

namespace apimeta::cli {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<std::unique_ptr<std::istream>> OpenStream(const std::string& spec) {
  if (absl::StrContains(spec, "://")) {
    return absl::InvalidArgumentError("Only HTTP(S) URLs can be read. Give a file as a path.");
  }
  std::unique_ptr<std::istream> stream =
      spec == "-" ? std::make_unique<std::istream>(std::cin.rdbuf())
                  : std::make_unique<std::ifstream>(spec, std::ios::binary);
  // This also waits for a slow producer before the call's clock starts.
  stream->peek();
  if (stream->fail()) {
    return absl::InvalidArgumentError(
        absl::StrCat("Cannot read it: ", std::generic_category().message(errno),
                     ". SPEC is an OpenAPI file, an HTTP(S) URL, or - for standard input."));
  }
  return stream;
}

absl::StatusOr<Input> OpenLocal(const std::string& spec, const CommonOptions& options) {
  APIMETA_ASSIGN_OR_RETURN(std::unique_ptr<std::istream> stream, OpenStream(spec));
  std::error_code error;
  const fs::path here = fs::current_path(error);
  // A pipe is in no folder, so its references start from the working directory.
  const fs::path path =
      spec != "-" && fs::is_regular_file(spec, error) ? fs::canonical(spec, error) : here / "stdin";
  if (error) return absl::ErrnoToStatus(error.value(), "Cannot find its folder");
  fs::path root = options.root;
  if (root.empty()) root = IsWithin(here, path) ? here : path.parent_path();
  APIMETA_ASSIGN_OR_RETURN(Resolver files, MakeFileResolver(root));

  Input input;
  input.source.set_uri(FileUri(path));
  input.resolver =
      [upload = std::make_shared<Replay>(std::move(stream)), uri = input.source.uri(),
       files = std::move(files)](const v1::DocumentRequest& request) -> absl::StatusOr<Resolution> {
    // The user named the main document, so no root confines it.
    if (request.uri() == uri) return Resolution{.content = upload->FromStart()};
    absl::StatusOr<Resolution> found = files(request);
    if (!absl::IsOutOfRange(found.status())) return found;
    return absl::OutOfRangeError(
        absl::StrCat(found.status().message(), " (--root can name a wider one)"));
  };
  return input;
}

}  // namespace

v1::Source SourceWith(const CommonOptions& options) {
  v1::Source source;
  source.set_allow_unresolved(options.allow_unresolved);
  source.set_lenient(!options.strict);
  return source;
}

absl::StatusOr<Input> OpenInput(const std::string& spec, const CommonOptions& options) {
  Input input;
  if (IsHttpUri(spec)) {
    input.source.set_url(spec);
    input.source.mutable_headers()->Add(options.headers.begin(), options.headers.end());
    input.resolver = ResolveWithoutFiles;
  } else {
    APIMETA_ASSIGN_OR_RETURN(input, OpenLocal(spec, options));
  }
  input.source.MergeFrom(SourceWith(options));
  return input;
}

std::string InputName(std::string_view spec) {
  if (spec == "-") return "stdin";
  return absl::StrContains(spec, "://") ? WithoutSecrets(spec) : WithoutPasswords(spec);
}

}  // namespace apimeta::cli
