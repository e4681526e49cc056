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
    // A whole evaluation with the clock low only notes that it is low. Verilator 5.006 keeps that
    // note in a member that can be set directly.
    if constexpr (requires { core_.rootp->__Vtrigrprev__TOP__clk_i; }) {
      if (!started_) core_.eval();
      started_ = true;
      core_.rootp->__Vtrigrprev__TOP__clk_i = 0;
    } else {
      core_.clk_i = 0;
      core_.eval();
    }
    core_.clk_i = 1;
    core_.eval();
  }

 private:
  SingleThreadedContext context_;
  Core core_{&context_};
  bool started_ = false;
};

}  // namespace lc3
