#include "tests/support/command.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "model/support/files.hpp"

namespace lc3 {
namespace {

namespace fs = std::filesystem;

constexpr unsigned timeout_seconds = 600;
constexpr std::size_t largest_file = std::size_t{1} << 30;
constexpr int cannot_run = 127;

[[noreturn]] void fail(const char* call) {
  throw std::system_error(errno, std::generic_category(), call);
}

[[noreturn]] void fail_in_child(const std::string& name) {
  std::perror(name.c_str());
  _exit(cannot_run);
}

void redirect(int fd, const std::string& path, int flags) {
  const int opened = open(path.c_str(), flags | O_CLOEXEC, 0600);
  if (opened < 0 || dup2(opened, fd) < 0) fail_in_child(path);
}

double seconds(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

std::vector<std::string> programs_in(std::string_view relative) {
  std::vector<std::string> paths;
  for (const auto& entry : fs::directory_iterator(source_path(relative))) {
    if (entry.path().extension() == ".asm") paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

std::string TempDir::path(std::string_view name) const { return folder_.path() / name; }

std::string TempDir::write(std::string_view name, std::string_view bytes) const {
  const fs::path file = path(name);
  fs::create_directories(file.parent_path());
  if (!(std::ofstream(file) << bytes << std::flush)) fail("write");
  return file;
}

std::string TempDir::read(std::string_view name) const {
  return read_file(path(name), largest_file);
}

void become_command(std::vector<std::string> command) {
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  alarm(timeout_seconds);
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  execvp(command.at(0).c_str(), arguments.data());
  fail_in_child(command[0]);
}

CommandResult reap(pid_t child) {
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) < 0) fail("wait4");
  CommandResult result;
  result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  result.cpu_seconds = seconds(usage.ru_utime) + seconds(usage.ru_stime);
  result.peak_kilobytes = usage.ru_maxrss;
#ifdef __APPLE__
  result.peak_kilobytes /= 1024;  // It counts bytes there.
#endif
  return result;
}

CommandResult run_command(const std::vector<std::string>& command, std::string_view input,
                          const std::string& folder) {
  // Files rather than pipes: neither side can block the other, however much it writes.
  const TempDir streams;
  streams.write("in", input);
  const pid_t child = fork();
  if (child < 0) fail("fork");
  if (child == 0) {
    redirect(STDIN_FILENO, streams.path("in"), O_RDONLY);
    redirect(STDOUT_FILENO, streams.path("out"), O_WRONLY | O_CREAT | O_APPEND);
    redirect(STDERR_FILENO, streams.path("err"), O_WRONLY | O_CREAT | O_APPEND);
    if (!folder.empty() && chdir(folder.c_str()) != 0) fail_in_child(folder);
    become_command(command);
  }
  CommandResult result = reap(child);
  result.out = streams.read("out");
  result.err = streams.read("err");
  return result;
}

CommandResult run_lc3(std::vector<std::string> arguments, std::string_view input,
                      const std::string& folder) {
  arguments.insert(arguments.begin(), build_path("lc3"));
  return run_command(arguments, input, folder);
}

}  // namespace lc3
