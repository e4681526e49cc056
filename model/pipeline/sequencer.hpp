// The clock and the accounts. At the end of a step it charges what the step lost, reports the event
// that enters WB, and begins the next step after as many cycles as memory took.
#pragma once

#include <functional>

#include "model/pipeline/memory_stage.hpp"
#include "model/pipeline/pipeline_state.hpp"

namespace lc3 {

class Sequencer : public sc_module {
 public:
  In<PortCost> data_cost{"data_cost"};
  In<Hazards> hazards{"hazards"};
  In<Redirect> id_redirect{"id_redirect"};
  In<Redirect> ex_redirect{"ex_redirect"};
  In<Commit> commit{"commit"};
  In<ExMem> ex_mem{"ex_mem"};
  In<Refusal> refusal{"refusal"};
  Out<Clock> clock{"clock"};
  Core::Optional<sc_core::sc_signal_in_if<bool>, 1> reset{"reset"};
  Core::Optional<tlm::tlm_analysis_if<Retirement>, 0> retirements{"retirements"};

  sc_core::sc_event tick{"tick"};  ///< Begins a step.
  sc_core::sc_event stopped{"stopped"};
  std::function<void()> on_reset;
  std::function<void(const StepReport&)> on_step;  ///< May be empty.

  LC3_HAS_PROCESS(Sequencer);
  Sequencer(const sc_module_name& name, const sc_core::sc_time& period, const MemoryStage& memory);

  void load(Accounts& accounts) { accounts_ = &accounts; }
  const Accounts& accounts() const { return *accounts_; }
  Stop stop() const { return stop_; }
  void resume();
  void finish_step(PortCost fetch_cost);

 private:
  void heed_reset();
  void heed_refusal();
  StepReport report_step(PortCost fetch_cost) const;
  void begin_step_at(std::uint64_t time);
  bool in_reset() const { return reset.size() > 0 && reset->read(); }

  std::uint64_t period_;  ///< Times are in units of the kernel's resolution.
  const MemoryStage* memory_;
  Accounts* accounts_ = nullptr;
  Stop stop_ = Stop::none;
  bool stepping_ = false;  ///< A step is due, or under way.
  bool reset_due_ = false;
  std::uint64_t free_from_ = 0;  ///< When the last step ended.
  sc_core::sc_event at_rest_;
};

}  // namespace lc3
