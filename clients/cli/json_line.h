#ifndef APIMETA_CLIENTS_CLI_JSON_LINE_H_
#define APIMETA_CLIENTS_CLI_JSON_LINE_H_

#include <string_view>

#include "absl/status/status.h"
#include "clients/cli/output.h"
#include "google/protobuf/message.h"

namespace apimeta::cli {

// Writes `{"<key>":<record>}` and a line end, with the record in protobuf's JSON form.
absl::Status WriteJsonLine(std::string_view key, const google::protobuf::Message& record,
                           Output& output);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_JSON_LINE_H_
