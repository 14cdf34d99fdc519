#ifndef APIMETA_CLIENTS_CLI_MESSAGE_FILE_H_
#define APIMETA_CLIENTS_CLI_MESSAGE_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/message.h"

namespace apimeta::cli {

// Reads a YAML or JSON file into `message`. `expected` says what the file should hold, for the
// error if it does not: "the lists 'rules' and 'references'". If the message has a `version`, the
// file's must be 1.
absl::Status ReadMessageFile(const std::string& path, std::string_view expected,
                             google::protobuf::Message& message);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_MESSAGE_FILE_H_
