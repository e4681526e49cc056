#pragma once

#include <memory>
#include <string>

#include "model/support/files.hpp"
#include "tools/cli/options.hpp"

namespace lc3 {

/// The file that the option `name` asks for, or null. Refuses one that the command also reads, or
/// that looks like a program: `--stats a.asm b.asm` is a forgotten value.
std::shared_ptr<OutputFile> open_output(const Arguments& arguments, const std::string& name);

}  // namespace lc3
