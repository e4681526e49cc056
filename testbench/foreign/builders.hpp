// Compiling a core in its testbench. Each builder returns the command that simulates it, and
// throws SetupError.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "testbench/foreign/bench.hpp"

namespace lc3 {

/// Keeps what it builds in the user's cache folder.
std::vector<std::string> build_with_verilator(const CoreDescription& core, const Design& design,
                                              const Bench& bench,
                                              const std::filesystem::path& scratch, bool counting);

/// Reads the sources afresh, so that its opinion owes nothing to Verilator's preprocessor.
std::vector<std::string> build_with_icarus(const CoreDescription& core, const Design& design,
                                           const Bench& bench,
                                           const std::filesystem::path& scratch);

}  // namespace lc3
