#pragma once

#include <csignal>
#include <utility>
#include <vector>

namespace lc3 {

/// Makes the terminal on standard input deliver each key at once, without echo. Its settings come
/// back on destruction, on a fatal signal, and for as long as Ctrl-Z has the process stopped.
/// Only one may live at a time.
class RawTerminal {
 public:
  RawTerminal();
  RawTerminal(const RawTerminal&) = delete;
  RawTerminal& operator=(const RawTerminal&) = delete;
  ~RawTerminal();

  /// Whether the keys are ours to read: a background job leaves the terminal alone. Ask before
  /// each read, since a shell's `fg` sends no signal to a job that is already running.
  static bool claim();

 private:
  std::vector<std::pair<int, struct sigaction>> outer_actions_;
};

}  // namespace lc3
