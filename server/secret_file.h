#ifndef APIMETA_SERVER_SECRET_FILE_H_
#define APIMETA_SERVER_SECRET_FILE_H_

#include <string>

#include "absl/status/statusor.h"

namespace apimeta {

// The content of a file of keys or tokens. An error names the file and quotes none of it.
absl::StatusOr<std::string> ReadSecretFile(const std::string& path);

}  // namespace apimeta

#endif  // APIMETA_SERVER_SECRET_FILE_H_
