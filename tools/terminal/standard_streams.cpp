#include "tools/terminal/standard_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

namespace lc3 {
namespace {

int first_stdout_error = 0;

void note_stdout_error() {
  if (first_stdout_error == 0 && std::ferror(stdout) != 0) first_stdout_error = errno;
}

}  // namespace

void reserve_standard_streams() {
  // A folder can be neither read nor written, like the closed stream that it stands for.
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; ++fd) {
    if (fcntl(fd, F_GETFD) < 0) open("/", O_RDONLY);
  }
}

void write_stdout(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) note_stdout_error();
}

void flush_stdout() {
  std::fflush(stdout);
  note_stdout_error();
}

int stdout_error() { return first_stdout_error; }

}  // namespace lc3
