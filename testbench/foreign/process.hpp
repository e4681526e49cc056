// Running Verilator, a compiler or a simulation, with no shell between.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lc3 {

/// Ctrl-C ended a program that this one was waiting for.
struct ChildInterrupted {};

struct Finished {
  int status = 0;      ///< The exit code, or minus the signal that ended it.
  std::string output;  ///< Both streams.
};

/// Kills a program that computes for longer than `cpu_seconds`. Throws SetupError if it cannot
/// be started. An empty `folder` means the current one.
Finished run_program(std::vector<std::string> command, unsigned cpu_seconds = 600,
                     const std::filesystem::path& folder = {});

}  // namespace lc3
