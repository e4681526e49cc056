// The debugged program's keys and screen. It has the terminal only from its first wish for a key
// until the command ends, so the prompt and the program never read each other's typing.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "tools/terminal/host_console.hpp"

namespace lc3 {

class ProgramConsole final : public Console {
 public:
  /// Without `input_file`, keys come from standard input: from a terminal, or else only if the
  /// commands do not. Throws FileError.
  ProgramConsole(const std::optional<std::string>& input_file, bool commands_on_stdin);

  Key take_key(Need need) override;
  void print(std::string_view bytes) override;
  /// The debugger's own text, which starts on a fresh line.
  void say(std::string_view lines);

  bool from_person() const { return shares_terminal_; }
  void begin_command();
  /// Returns the commands that had been typed ahead, if the program took the terminal.
  std::string end_command();

 private:
  std::optional<HostConsole> keys_;
  bool shares_terminal_;
  bool mid_line_ = false;
  bool silent_ = true;     ///< Since the command began.
  int waiting_bytes_ = 0;  ///< As the command began.
  std::string commands_ahead_;
  std::deque<Key> keys_ahead_;
};

}  // namespace lc3
