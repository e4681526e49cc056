#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <cstddef>
#include <cstdio>

namespace lc3 {

/// A line on stderr that is rewritten in place and erased at the end. Only a terminal gets it.
class Progress {
 public:
  explicit Progress(std::size_t total) : total_(total) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (on_terminal_) std::fputs("\r\x1b[K", stderr);
  }

  void show(std::size_t done) {
    const auto now = Clock::now();
    if (!on_terminal_ || now < next_) return;
    next_ = now + std::chrono::milliseconds(100);
    fmt::print(stderr, "\r{} of {} runs done, {} s\x1b[K", done, total_,
               std::chrono::duration_cast<std::chrono::seconds>(now - start_).count());
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::size_t total_;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_ = start_;
};

}  // namespace lc3
