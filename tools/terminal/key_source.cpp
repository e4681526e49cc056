#include "tools/terminal/key_source.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "model/support/errors.hpp"
#include "model/support/files.hpp"
#include "tools/terminal/interrupt.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace lc3 {
namespace {

/// How often a background job that wants a key looks whether it has the terminal yet.
constexpr std::chrono::milliseconds background_rest{100};

int open_keys(const std::string& path) {
  std::error_code ignored;
  const bool folder = std::filesystem::is_directory(path, ignored);
  // Opening a named pipe must not block: Ctrl-C could not end that wait.
  const int fd = folder ? -1 : open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (fd < 0) {
    throw FileError(fmt::format("{}: error: cannot read: {}", path,
                                std::generic_category().message(folder ? EISDIR : errno)));
  }
  return fd;
}

}  // namespace

KeySource::KeySource(const std::optional<std::string>& path)
    : fd_(path ? open_keys(*path) : STDIN_FILENO), owns_fd_(path.has_value()) {
  note_input(path.value_or("/dev/stdin"));
  if (!path && isatty(fd_) != 0) terminal_.emplace();
}

KeySource::~KeySource() {
  if (owns_fd_) close(fd_);
}

Key KeySource::take(std::chrono::microseconds patience) {
  if (!has_answer()) refill(patience);
  return next();
}

Key KeySource::wait() {
  while (!has_answer() && !interrupted()) refill(std::nullopt);
  return next();
}

void KeySource::refill(std::optional<std::chrono::microseconds> timeout) {
  flush_stdout();
  const auto ours = [this] { return !terminal_ || RawTerminal::claim(); };
  if (!ours()) {
    sleep_until_readable(std::nullopt, timeout.value_or(background_rest));
    return;
  }
  if (!sleep_until_readable(fd_, timeout) || !ours()) return;
  const ssize_t count = read(fd_, buffer_.data(), buffer_.size());
  if (count > 0) {
    next_ = 0;
    size_ = count;
  } else {
    ended_ = count == 0 || (errno != EAGAIN && errno != EINTR);
  }
}

Key KeySource::next() {
  if (next_ < size_) return {Key::State::pressed, buffer_[next_++]};
  if (interrupted()) return {Key::State::interrupted};
  return {ended_ ? Key::State::ended : Key::State::not_yet};
}

}  // namespace lc3
