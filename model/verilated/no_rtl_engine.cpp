// Takes the place of the Verilated core in a build without Verilator.
#include "model/support/errors.hpp"
#include "model/verilated/rtl_engine.hpp"

namespace lc3 {

bool have_rtl() { return false; }

std::unique_ptr<Engine> make_rtl_engine(const Config& /*config*/, Rules /*rules*/,
                                        const CpuState& /*start*/, Board& /*board*/) {
  throw UsageError(
      "--engine rtl: this lc3 was built without Verilator. Install it (apt install verilator) and "
      "build again");
}

std::unique_ptr<Engine> make_traced_rtl_engine(const Config& config, Rules rules,
                                               const CpuState& start, Board& board,
                                               std::ostream& /*vcd*/) {
  return make_rtl_engine(config, rules, start, board);
}

}  // namespace lc3
