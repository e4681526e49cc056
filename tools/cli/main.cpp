#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "model/support/errors.hpp"
#include "model/support/nearest.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/messages.hpp"
#include "tools/terminal/interrupt.hpp"

namespace lc3 {
namespace {

/// The first is the default.
std::vector<Command> commands() {
  return {
      run_command(),   debug_command(),  asm_command(), disasm_command(),     sweep_command(),
      grade_command(), verify_command(), gen_command(), trace_diff_command(),
  };
}

std::string help_text(const Command& command, const std::vector<Command>& all) {
  const bool is_default = command.name == all.front().name;
  std::string text = fmt::format("Usage: lc3 {} [options] {}\n",
                                 is_default ? "[run]" : command.name, command.operands);
  if (is_default) {
    text += "A cycle-level simulator of a pipelined LC-3.\n\nCommands (each has its own --help):\n";
    for (const Command& each : all) text += fmt::format("  {:<12}{}\n", each.name, each.summary);
  } else {
    text += fmt::format("  {}\n", command.summary);
  }
  return text + describe_options(command.options) + "\nExamples:\n" + command.examples;
}

void refuse_mistyped_command(const std::string& word, const std::vector<Command>& all) {
  std::error_code ignored;
  if (word.find_first_of("./") != std::string::npos || word.starts_with('-') ||
      std::filesystem::exists(word, ignored)) {
    return;
  }
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Command& command : all) names.push_back(command.name);
  if (const auto guess = nearest(word, names)) {
    throw UsageError(fmt::format("no command or file '{}'; did you mean lc3 {}?", word, *guess));
  }
}

int dispatch(std::vector<std::string> words) {
  std::vector<Command> all = commands();
  auto command = std::ranges::find(all, words.empty() ? "" : words.front(), &Command::name);
  if (command != all.end()) {
    words.erase(words.begin());
  } else {
    if (!words.empty()) refuse_mistyped_command(words.front(), all);
    command = all.begin();
  }
  command->options.push_back({"help,h", "", "show this help", "General"});
  command->options.push_back({"version", "", "show the version", "General"});

  const Arguments arguments = parse_arguments(command->options, words);
  if (arguments.has("help")) {
    write_stdout(help_text(*command, all));
    return 0;
  }
  if (arguments.has("version")) {
    write_stdout(fmt::format("lc3pipe {}\n", LC3_VERSION));
    return 0;
  }
  return command->run(arguments);
}

}  // namespace
}  // namespace lc3

int main(int argc, char** argv) {
  lc3::reserve_standard_streams();
  try {
    const int code = lc3::dispatch({argv + 1, argv + argc});
    lc3::flush_stdout();
    lc3::die_of_broken_pipe();
    if (lc3::stdout_error() == 0) return code;
    lc3::say("cannot write to standard output: " +
             std::generic_category().message(lc3::stdout_error()));
  } catch (const lc3::UsageError& error) {
    lc3::say(fmt::format("{}\nTry 'lc3 --help'.", error.what()));
    return lc3::exit_usage;
  } catch (const lc3::FileError& error) {
    lc3::say_raw(error.what());
  } catch (const std::exception& error) {
    lc3::say(error.what());
  }
  return lc3::exit_file_error;
}
