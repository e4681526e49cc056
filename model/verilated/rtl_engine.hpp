// The Verilog core as an engine. A build without Verilator has none, and says what to install.
#pragma once

#include <iosfwd>
#include <memory>

#include "model/config/config.hpp"

namespace lc3 {

bool have_rtl();

/// Both throw UsageError in a build without Verilator.
std::unique_ptr<Engine> make_rtl_engine(const Config& config, Rules rules, const CpuState& start,
                                        Board& board);
/// Writes every signal to `vcd`, which is complete once the engine has gone.
std::unique_ptr<Engine> make_traced_rtl_engine(const Config& config, Rules rules,
                                               const CpuState& start, Board& board,
                                               std::ostream& vcd);

}  // namespace lc3
