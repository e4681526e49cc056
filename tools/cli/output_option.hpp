#pragma once

#include <functional>
#include <memory>
#include <string>

#include "model/support/output_file.hpp"
#include "tools/cli/options.hpp"

namespace lc3 {

/// The file that the option `name` asks for, or null. Call it once the inputs have been read. It
/// also refuses what looks like a program: `--stats a.asm b.asm` is a forgotten value.
std::shared_ptr<OutputFile> open_output(const Arguments& arguments, const std::string& name);

/// Says why `write` failed, and returns false: one report must not lose the others.
bool finishing(const std::function<void()>& write);

}  // namespace lc3
