#ifndef APIMETA_IO_PROGRAM_H_
#define APIMETA_IO_PROGRAM_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace apimeta {

// Runs a program from PATH, with no shell, and gives its standard output. If the program
// fails, the error has the first line of its standard error.
absl::StatusOr<std::string> RunProgram(std::vector<std::string> arguments,
                                       std::string_view input = {});

}  // namespace apimeta

#endif  // APIMETA_IO_PROGRAM_H_
