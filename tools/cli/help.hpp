// The help, the manual page and the shell's completion, all made from the commands' own options.
#pragma once

#include <span>
#include <string>

#include "tools/cli/commands.hpp"

namespace lc3 {

/// For one screen. The first command is the default.
std::string overview(std::span<const Command> commands);
std::string command_help(const Command& command);
/// In roff, for man.
std::string manual_page(std::span<const Command> commands);
/// For Bash, and for Zsh after bashcompinit.
std::string completion_script(std::span<const Command> commands);

}  // namespace lc3
