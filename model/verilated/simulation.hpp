// A Verilated model and its clock.
#pragma once

#include <verilated.h>

namespace lc3 {

/// Verilator otherwise starts a pool of threads for each context.
struct SingleThreadedContext : VerilatedContext {
  SingleThreadedContext() { threads(1); }
};

template <class Core>
class Simulation {
 public:
  Core& core() { return core_; }
  void settle() { core_.eval(); }
  void cycle() {
    core_.clk_i = 0;
    core_.eval();
    core_.clk_i = 1;
    core_.eval();
  }

 private:
  SingleThreadedContext context_;
  Core core_{&context_};
};

}  // namespace lc3
