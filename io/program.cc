#include "io/program.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "absl/strings/str_cat.h"
#include "io/text_file.h"

namespace apimeta {
namespace {

// A file in memory, which no full pipe can block.
class MemoryFile {
 public:
  MemoryFile() = default;
  MemoryFile(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::string Text() const {
    return ReadFile(absl::StrCat("/proc/self/fd/", descriptor_)).value_or("");
  }

 private:
  const int descriptor_ = memfd_create("apimeta", MFD_CLOEXEC);
};

}  // namespace

absl::StatusOr<std::string> RunProgram(std::vector<std::string> arguments, std::string_view input) {
  const std::string cannot = absl::StrCat("Cannot run ", arguments.front());
  const std::array<MemoryFile, 3> streams;
  if (pwrite(streams[0].descriptor(), input.data(), input.size(), 0) != std::ssize(input))
    return absl::ErrnoToStatus(errno, cannot);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < std::ssize(streams); ++i)
    posix_spawn_file_actions_adddup2(&actions, streams[i].descriptor(), i);
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv.front(), &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return absl::ErrnoToStatus(error, cannot);
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) return absl::ErrnoToStatus(errno, cannot);
  if (status == 0) return streams[1].Text();
  const std::string complaint = streams[2].Text();
  return absl::FailedPreconditionError(
      absl::StrCat(arguments.front(), " says: ", complaint.substr(0, complaint.find('\n'))));
}

}  // namespace apimeta
