#include "clients/cli/rules_file.h"

#include "clients/cli/message_file.h"
#include "core/base/error.h"

namespace apimeta::cli {

absl::Status ReadRulesFile(const std::string& path, v1::DiscoveryOptions& options) {
  if (path.empty()) return absl::OkStatus();
  v1::DiscoveryOptions read;
  APIMETA_RETURN_IF_ERROR(
      ReadMessageFile(path, "the lists 'rules', 'primaryKeys' and 'references'", read));
  options.MergeFrom(read);
  return absl::OkStatus();
}

}  // namespace apimeta::cli
