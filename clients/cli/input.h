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
  // Supplies the main document for upload, and the documents that it refers to.
  Resolver resolver;
};

// A Source that has the reading options of the flags, but no document yet.
v1::Source SourceWith(const CommonOptions& options);

// Opens a file, an HTTP(S) URL or "-".
absl::StatusOr<Input> OpenInput(const std::string& spec, const CommonOptions& options);

// The name of a SPEC in messages. A URL loses its password and its query, which may hold a key.
std::string InputName(std::string_view spec);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_INPUT_H_
