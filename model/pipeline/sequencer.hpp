// The clock and the accounts. At the end of a step it charges what the step lost, reports the
// event that enters WB, and starts the next step after as many cycles as memory froze the stages.
#pragma once

#include "model/pipeline/context.hpp"
#include "model/pipeline/ports.hpp"

namespace lc3 {

class Sequencer : public sc_module {
 public:
  In<Hazards> hazards{"hazards"};
  In<Redirect> id_redirect{"id_redirect"};
  In<Redirect> ex_redirect{"ex_redirect"};
  In<Commit> commit{"commit"};
  In<FetchState> fetch{"fetch"};
  In<MemWb> mem_wb{"mem_wb"};

  LC3_HAS_PROCESS(Sequencer);
  Sequencer(const sc_module_name& name, ContextRef context);

  /// Begins a step. The kernel runs out of events, and returns, when no other is to follow.
  sc_core::sc_event tick{"tick"};

 private:
  void finish_step();
  StepReport report_step() const;
  void show(const StepReport& step) const;
  bool retire(const Effect& effect);

  ContextRef context_;
};

}  // namespace lc3
