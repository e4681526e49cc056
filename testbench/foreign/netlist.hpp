#pragma once

#include <filesystem>

#include "testbench/foreign/design.hpp"

namespace lc3 {

/// Takes the top module, variables and constants from the file of `verilator --xml-only`.
void read_netlist(const std::filesystem::path& xml, Design& design);

}  // namespace lc3
