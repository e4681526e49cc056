// Reading and building a design with Icarus Verilog. It gets the user's own files, so that its
// opinion owes nothing to Verilator. Both throw SetupError.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "testbench/foreign/bench.hpp"

namespace lc3 {

Design read_with_icarus(const CoreDescription& core, const std::filesystem::path& scratch);

/// Returns the command that simulates the core in its testbench.
std::vector<std::string> build_with_icarus(const CoreDescription& core, const Design& design,
                                           const Bench& bench,
                                           const std::filesystem::path& scratch);

}  // namespace lc3
