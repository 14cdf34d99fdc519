#ifndef APIMETA_CLIENTS_CLI_INPUT_H_
#define APIMETA_CLIENTS_CLI_INPUT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "apimeta/v1/source.pb.h"
#include "clients/cli/options.h"
#include "clients/cpp/resolver.h"

namespace apimeta::cli {

// A SPEC, ready for one job.
struct Input {
  v1::Source source;
  // Uploads the document, and answers for those that it refers to.
  Resolver resolver;
};

// A source without a document, which is read as the flags say.
v1::Source SourceWith(const CommonOptions& options);

// Opens a file, an HTTP(S) URL or "-".
absl::StatusOr<Input> OpenInput(const std::string& spec, const CommonOptions& options);

// What messages call a SPEC. A URL loses its password and its query, which may hold a key.
std::string InputName(std::string_view spec);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_INPUT_H_
