// Verilator 5.006 makes each procedural assignment to a tristate variable a driver of its own,
// which keeps its last value, so a bus that a procedure releases shows old words. Such a variable
// is therefore given a plain one to stand in the procedures, and one continuous driver.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace lc3 {

/// Rewrites preprocessed Verilog, keeping its lines. Returns the offset of the first such Z.
std::optional<std::size_t> drive_tristates_continuously(std::string& text);

}  // namespace lc3
