// The part of a command line that says what to run, and on what machine.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/config/config.hpp"
#include "model/loader/program.hpp"
#include "tools/cli/options.hpp"

namespace lc3 {

/// One option for each setting, and --config and --preset.
std::vector<Option> machine_options();
/// The preset, then the file, then the flags, on top of `config`.
Config read_config(const Arguments& arguments, Config config = {});

/// Loads the files and says any warnings. Throws UsageError if there are none.
Program load_files(std::span<const std::string> files);

}  // namespace lc3
