// Running programs as a user would, for tests and benchmarks.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "model/support/scratch.hpp"

namespace lc3 {

/// The absolute path of a file of the project, such as "programs/hello.asm".
std::string source_path(std::string_view relative);
/// The absolute path of a built file, such as "lc3".
std::string build_path(std::string_view relative);
/// The .asm files in a folder of the project, sorted, as absolute paths.
std::vector<std::string> programs_in(std::string_view relative);

/// A fresh folder, removed with all it holds.
class TempDir {
 public:
  const std::string& path() const { return folder_.path().native(); }
  std::string path(std::string_view name) const;
  /// Makes any folders that `name` needs, and returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;

 private:
  ScratchFolder folder_;
};

struct CommandResult {
  int status = 0;  ///< The exit code, or minus the signal that killed the command.
  std::string out;
  std::string err;
  double cpu_seconds = 0;
  long peak_kilobytes = 0;
};

/// Runs `command`, found on the PATH, with no shell. An empty `folder` means the current one.
CommandResult run_command(const std::vector<std::string>& command, std::string_view input = {},
                          const std::string& folder = {});
/// Runs the `lc3` of this build.
CommandResult run_lc3(std::vector<std::string> arguments, std::string_view input = {},
                      const std::string& folder = {});

/// Turns a forked child into `command`, with default signal actions. SIGALRM ends it after ten
/// minutes, so that a hang fails a test.
[[noreturn]] void become_command(std::vector<std::string> command);
/// Waits for a child to end. The result holds no output.
CommandResult reap(pid_t child);

}  // namespace lc3
