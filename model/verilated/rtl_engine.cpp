#include "model/verilated/rtl_engine.hpp"

#include <Vlc3_core.h>

#include "model/verilated/simulation.hpp"
#include "model/verilated/testbench.hpp"

namespace lc3 {

bool have_rtl() { return true; }

std::unique_ptr<Engine> make_rtl_engine(const Config& config, Rules rules, const CpuState& start,
                                        Board& board) {
  return std::make_unique<Testbench<Simulation<Vlc3_core>>>(config, rules, start, board);
}

}  // namespace lc3
