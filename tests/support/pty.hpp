#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/command.hpp"

namespace lc3 {

/// A command in a terminal of its own, with the test at the keys. Each wait answers whether the
/// thing happened; it gives up only after a minute, so a slow machine fails nothing.
class Pty {
 public:
  explicit Pty(const std::vector<std::string>& command);
  Pty(const Pty&) = delete;
  Pty& operator=(const Pty&) = delete;
  ~Pty();

  void type(std::string_view keys) const;
  void send_signal(int signal) const;

  /// All that the terminal has shown, with plain newlines.
  const std::string& screen() const { return screen_; }
  bool is_raw() const;
  bool has_first_settings() const;

  bool wait_until(const std::function<bool()>& condition);
  bool wait_for(std::string_view text);
  /// Until the kernel reports the process as sleeping, many times in a row.
  bool wait_until_asleep();
  /// Waits for the command to end; `out` is the screen.
  CommandResult finish();

 private:
  bool read_screen(int milliseconds);
  bool has_ended() const;

  int keyboard_ = -1;  ///< The master side.
  int terminal_ = -1;  ///< The command's side, held open so that its settings outlive the command.
  unsigned long first_modes_ = 0;
  pid_t child_ = -1;
  std::string screen_;
};

}  // namespace lc3
