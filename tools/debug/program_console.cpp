#include "tools/debug/program_console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <utility>
#include "tools/terminal/standard_streams.hpp"

namespace lc3 {

ProgramConsole::ProgramConsole(const std::optional<std::string>& input_file, bool commands_on_stdin)
    : shares_terminal_(!input_file && isatty(STDIN_FILENO) != 0) {
  if (input_file || (!shares_terminal_ && !commands_on_stdin)) keys_.emplace(input_file);
}

Key ProgramConsole::take_key(Need need) {
  if (!keys_ahead_.empty()) {
    const Key key = keys_ahead_.front();
    keys_ahead_.pop_front();
    return key;
  }
  if (!keys_ && !shares_terminal_) return {Key::State::ended};
  if (!keys_) {
    keys_.emplace(std::nullopt);
    commands_ahead_.resize(std::exchange(waiting_bytes_, 0));
    if (!commands_ahead_.empty()) {
      commands_ahead_.resize(
          std::max<ssize_t>(read(STDIN_FILENO, commands_ahead_.data(), commands_ahead_.size()), 0));
    }
  }
  if (shares_terminal_ && silent_ && need != Need::glance)
    say("The program is reading keys; Ctrl-C comes back.\n");
  return keys_->take_key(need);
}

void ProgramConsole::print(std::string_view bytes) {
  if (bytes.empty()) return;
  silent_ = false;
  mid_line_ = !bytes.ends_with('\n');
  if (keys_) {
    keys_->print(bytes);
    return;
  }
  std::fwrite(bytes.data(), 1, bytes.size(), stdout);
  if (shares_terminal_) flush_stdout();
}

void ProgramConsole::say(std::string_view lines) {
  if (mid_line_) print("\n");
  print(lines);
}

void ProgramConsole::begin_command() {
  silent_ = true;
  if (!shares_terminal_ || ioctl(STDIN_FILENO, FIONREAD, &waiting_bytes_) != 0) waiting_bytes_ = 0;
}

std::string ProgramConsole::end_command() {
  if (shares_terminal_ && keys_) {
    // What was typed at the program stays the program's.
    for (Key key; (key = keys_->take_typed()).state == Key::State::pressed;)
      keys_ahead_.push_back(key);
    keys_.reset();
  }
  flush_stdout();
  return std::exchange(commands_ahead_, {});
}

}  // namespace lc3
