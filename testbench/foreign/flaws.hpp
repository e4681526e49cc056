// What the text of a design shows before it runs: races, latches, and what Verilator misreads.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace lc3 {

/// Each finding starts with its file and line.
struct DesignFlaws {
  std::vector<std::string> races, latches;
  std::string release;              ///< The place of a Z that is assigned in a procedure.
  std::string wait;                 ///< That of a delay or event control that holds one up.
  std::set<std::string> registers;  ///< The names that clocked blocks assign.
};

/// Looks only at `top` and the modules under it.
DesignFlaws find_flaws(const std::string& verilog, const std::string& top);

}  // namespace lc3
