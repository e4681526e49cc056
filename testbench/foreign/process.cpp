#include "testbench/foreign/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "testbench/foreign/description.hpp"

namespace lc3 {
namespace {

constexpr std::size_t max_output_bytes = std::size_t{64} << 20;

std::string read_to_end(int pipe) {
  std::string text;
  std::array<char, 16384> chunk{};
  for (ssize_t size = 0; (size = TEMP_FAILURE_RETRY(read(pipe, chunk.data(), chunk.size()))) > 0;) {
    if (text.size() < max_output_bytes) text.append(chunk.data(), size);
  }
  return text;
}

}  // namespace

Finished run_program(std::vector<std::string> command, unsigned cpu_seconds,
                     const std::filesystem::path& folder) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  pid_t child = 0;
  const int error = posix_spawnp(&child, words.front(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    throw SetupError(fmt::format(
        "lc3: cannot run {}: {}\nChecking a core needs Debian's verilator and g++, and iverilog "
        "for --simulator icarus.",
        command.front(), std::generic_category().message(error)));
  }
  const rlimit time{cpu_seconds, cpu_seconds};
  const rlimit no_core_file{0, 0};
  prlimit(child, RLIMIT_CPU, &time, nullptr);
  prlimit(child, RLIMIT_CORE, &no_core_file, nullptr);

  Finished finished{.output = read_to_end(ends[0])};
  close(ends[0]);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  finished.status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
  if (finished.status == -SIGINT) throw ChildInterrupted{};
  return finished;
}

}  // namespace lc3
