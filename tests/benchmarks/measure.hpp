// Timing whole processes on the benchmark programs. A run that goes wrong throws.
#pragma once

#include <string>
#include <vector>

#include "tests/support/command.hpp"

namespace lc3 {

using Words = std::vector<std::string>;

/// A command that runs the object file whose path is added to it.
struct Simulator {
  std::string name;
  Words command;
  bool is_ours = true;         ///< It takes lc3's options.
  bool counts_cycles = false;  ///< Its cycles are not just its instructions.
};

struct Work {
  double instructions = 0;
  double cycles = 0;
};

/// A benchmark program, assembled, whose number of rounds can be set.
class Workload {
 public:
  explicit Workload(const std::string& source);

  const std::string& name() const { return name_; }
  /// The path of an object file that runs so many rounds, or as many as a word can count.
  std::string object_file(double rounds) const;
  /// Instructions and cycles a second: the best of `repeats` runs of about `seconds` each.
  Work speed(const Simulator& simulator, double seconds, int repeats) const;

 private:
  Work count(const Simulator& simulator, double rounds) const;
  double time(const Simulator& simulator, double rounds) const;

  std::string name_;
  TempDir folder_;
  std::string object_;
};

/// Throws unless the command exits with `status`.
CommandResult run_expecting(int status, Words command, const Words& more_arguments);

/// The kernel floor, in cycles a second.
double floor_speed(double seconds, int repeats);

}  // namespace lc3
